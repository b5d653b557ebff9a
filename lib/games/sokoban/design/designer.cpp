#include "engine/game/designer.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/walking.hpp"
#include "games/sokoban/design/builder.hpp"
#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban {
namespace {

class SokobanDesigner final : public Designer {
 public:
  using Designer::Designer;

  UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const override {
    constexpr int longest_side = 20;
    constexpr int most_boxes = 12;
    const Size size = spec.size();
    require_room(spec, longest_side, 0);
    if (std::min(size.rows, size.cols) < 4 || std::max(size.rows, size.cols) < 5)
      throw InputError("a Sokoban board takes at least 4x5 cells, its outer wall included");
    close_range(spec.hazards, "--hazards", {0, 0}, {0, 0});
    spec.counts.resize(1);
    const int inner = (size.rows - 2) * (size.cols - 2);
    close_range(spec.counts[0], "--boxes", usual_boxes(spec, purpose, inner),
                {1, std::min(inner / 3, most_boxes)});
    return {};
  }

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    constexpr int tries = 6;
    for (int i = 0; i < tries; ++i) {
      if (Builder(spec, random, board).draw() && fits(spec, board)) return true;
    }
    return false;
  }

  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    return Builder(spec, random, board).mutate() && fits(spec, board);
  }

  [[nodiscard]] bool fits(const BoardSpec& spec, const Board& board) const override {
    // A designer's own board may have blind alleys, or floor walled off, for its looks.
    const auto bars = [&](const Flaw& flaw) { return flaw.harm != Harm::warning || !spec.start; };
    const auto is_waste = [&](Cell cell) { return is_blind_alley(board, cell); };
    return (spec.start || std::ranges::none_of(spec.free.cells(), is_waste)) &&
           std::ranges::none_of(game().inspector().inspect(board), bars) &&
           spec.counts[0].contains(Room(board).boxes.count());
  }

  /// Each cell of floor counts too, so that a corner which the level has no use for is walled up.
  [[nodiscard]] int clutter(const Board& board) const override {
    constexpr int per_store = 14;
    constexpr int per_unused_line = 2;
    Enclosure used;
    const std::vector<Cell> cells = room_cells(board);
    for (const Cell cell : cells) used.add(cell);
    const int unused_lines = board.size.rows - 2 - used.size().rows + board.size.cols - 2 - used.size().cols;
    const int stores = static_cast<int>(regions_of(board, ".*+").size());
    return count_ragged_edges(board, "#") / 2 + per_store * (stores - 1) + per_unused_line * unused_lines +
           static_cast<int>(cells.size());
  }

  /// What lies outside the walls is left alone.
  [[nodiscard]] std::vector<Removable> removables(const Board& board) const override {
    const std::vector<Zone> zones = zones_of(board);
    std::vector<Removable> found = Designer::removables(board);
    std::erase_if(found, [&](const Removable& removable) {
      return zones[board.size.index(removable.cells.front())] != Zone::sealed;
    });
    return found;
  }

 private:
  static Range<int> usual_boxes(const BoardSpec& spec, const Purpose& purpose, int inner) {
    if (spec.start) {
      const int boxes = spec.start_is_level
                            ? Room(*spec.start).boxes.count()
                            : static_cast<int>(std::max(std::ranges::count_if(spec.start->tiles, has_box),
                                                        std::ranges::count_if(spec.start->tiles, has_goal)));
      if (boxes > 0) return {boxes, boxes};
    }
    const auto wants = [&](std::string_view tag) { return std::ranges::count(purpose.tags, tag) > 0; };
    if (purpose.is_lesson) return {wants("goal-order") || wants("parking") ? 2 : 1, 2};
    if (inner < 12) return {1, inner < 9 ? 1 : 2};
    // Three boxes that are in each other's way reach the top band sooner than four or five do.
    if (inner < 20 || (purpose.difficulty < 40 && !purpose.expert)) return {2, 3};
    return {3, inner < 49 ? 3 : 4};
  }
};

}  // namespace

std::shared_ptr<const Designer> make_designer(const Game& game) {
  return std::make_shared<SokobanDesigner>(game);
}

}  // namespace levelsmith::sokoban
