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
    constexpr int tries = 4;
    for (int i = 0; i < tries; ++i) {
      if (Builder(spec, random, board).draw() && fits(spec, board)) return true;
    }
    return false;
  }

  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    return Builder(spec, random, board).mutate() && fits(spec, board);
  }

  [[nodiscard]] bool fits(const BoardSpec& spec, const Board& board) const override {
    // A designer's own board may have floor walled off, for its looks.
    const auto bars = [&](const Flaw& flaw) { return flaw.harm != Harm::warning || !spec.start; };
    return std::ranges::none_of(game().inspector().inspect(board), bars) &&
           spec.counts[0].contains(Room(board).boxes.count());
  }

  [[nodiscard]] int clutter(const Board& board) const override {
    constexpr int per_store = 6;
    constexpr int per_unused_line = 4;
    Enclosure used;
    for (const Cell cell : room_cells(board)) used.add(cell);
    const int unused_lines = board.size.rows - 2 - used.size().rows + board.size.cols - 2 - used.size().cols;
    const int stores = static_cast<int>(regions_of(board, ".*+").size());
    return count_ragged_edges(board, "#") / 2 + per_store * (stores - 1) + per_unused_line * unused_lines;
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
    if (inner < 20) return {2, 3};
    return purpose.expert ? Range<int>{4, 5}
                          : Range<int>{purpose.difficulty < 40 ? 2 : 3, purpose.difficulty < 40 ? 3 : 4};
  }
};

}  // namespace

std::shared_ptr<const Designer> make_designer(const Game& game) {
  return std::make_shared<SokobanDesigner>(game);
}

}  // namespace levelsmith::sokoban
