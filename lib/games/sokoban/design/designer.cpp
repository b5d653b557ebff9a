#include "engine/game/designer.hpp"

#include <algorithm>
#include <climits>

#include "engine/core/error.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/walking.hpp"
#include "games/sokoban/design/builder.hpp"
#include "games/sokoban/design/chambers.hpp"
#include "games/sokoban/design/looks.hpp"

namespace levelsmith::sokoban {
namespace {

constexpr int longest_side = 20;
constexpr Size largest{longest_side, longest_side};

int inner_area(Size size) {
  return (size.rows - 2) * (size.cols - 2);
}

/// The least board whose usual room has that much floor, and is about that many times as wide as it is high.
Size size_for(int floor_count, double shape) {
  Size size{5, 6};
  while (usual_floor(inner_area(size), 2) < floor_count && size != largest) {
    const bool is_wide = size.cols - 2 >= shape * (size.rows - 2) || size.cols == longest_side;
    ++(is_wide && size.rows < longest_side ? size.rows : size.cols);
  }
  return size;
}

/// Settles the boxes of one level, and gives them as much room as a designer would.
void draw_size(BoardSpec& spec, const Purpose& purpose) {
  Random& random = *purpose.random;
  const int boxes = draw_from(spec.counts[0], random);
  spec.counts[0] = {boxes, boxes};
  const Range<int>& asked = spec.floor_plan.floor;
  // Past four boxes, only a tight room can be searched.
  const int usual = std::min(14 + 3 * boxes, std::max(33 - 2 * boxes, 5 + 2 * boxes)) +
                    random.between(-3, 4) + static_cast<int>(std::min(purpose.difficulty, 60.0)) / 20;
  const int wanted = asked.low && asked.high
                         ? random.between(*asked.low, std::min(*asked.high, *asked.low * 3 / 2))
                         : std::max(asked.low.value_or(0), std::min(usual, asked.high.value_or(usual)));
  Size size = size_for(wanted, 0.8 + random.fraction());
  // An odd number of cells is symmetric only around a middle one.
  if (spec.floor_plan.symmetry && asked.low == asked.high && wanted % 2 == 1)
    size = {std::min(size.rows | 1, longest_side - 1), std::min(size.cols | 1, longest_side - 1)};
  spec.free = FreeCells(size);
}

/// A large room may neither dwindle to passages, nor grow past what can be searched with its boxes.
void close_floor(BoardSpec& spec) {
  constexpr int small_area = 36;
  const int inner = inner_area(spec.size());
  const int boxes = *spec.counts[0].low;
  if (inner <= small_area) return;
  const int searchable = boxes <= 3 ? INT_MAX : boxes == 4 ? 64 : boxes == 5 ? 44 : 36;
  const int usual = std::min(usual_floor(inner, boxes), searchable);
  Range<int>& range = spec.floor_plan.floor;
  range = {range.low.value_or(std::min(usual, range.high.value_or(usual)) * 3 / 4),
           range.high.value_or(std::max(usual, range.low.value_or(usual)) * 5 / 4)};
}

/// The lengths are those of published levels of that difficulty.
void fit_to_difficulty(BoardSpec& spec, double difficulty) {
  const int boxes = std::min(*spec.counts[0].low, 4);
  const int floor_count = usual_floor(frame_of(spec).size().area(), boxes);
  const double share = floor_count / (14.0 + 3 * boxes);
  // A room that is far larger than usual would else be mostly for show.
  const double roominess = share < 1 ? share : std::max(1.0, 0.4 + 0.4 * share);
  spec.fitting_length = static_cast<int>((difficulty + 20) * (0.34 + 0.175 * boxes) * roominess);
}

/// Polishing and rating count every step, and boxes that are stuck too.
std::uint64_t states_for(const BoardSpec& spec, bool is_size_open) {
  constexpr int roomiest_of_own_size = 34;
  const int boxes = *spec.counts[0].high;
  const int floor_count =
      is_size_open ? roomiest_of_own_size : usual_floor(frame_of(spec).size().area(), boxes);
  const std::uint64_t most = floor_count > 50 ? 1'000'000 : 400'000;
  std::uint64_t states = floor_count;
  for (int i = 0; i < boxes && states < most; ++i)
    states = states * std::max(1, floor_count - 3 - i) / (i + 1);
  return std::clamp(states, UpperBounds{}.usual_states, most);
}

class SokobanDesigner final : public Designer {
 public:
  using Designer::Designer;

  UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const override {
    constexpr int most_boxes = 12;
    const Size size = spec.size();
    require_room(spec, longest_side, 0);
    if (std::min(size.rows, size.cols) < 4 || std::max(size.rows, size.cols) < 5)
      throw InputError("a Sokoban board takes at least 4x5 cells, its outer wall included");
    close_range(spec.hazards, "--hazards", {0, 0}, {0, 0});
    spec.counts.resize(1);
    const Range<int> asked_floor = spec.floor_plan.floor;
    const bool has_own_size = spec.is_size_unasked && !purpose.is_lesson && purpose.random != nullptr;
    if (spec.is_size_unasked && !has_own_size && asked_floor.low > usual_floor(inner_area(size), 0))
      spec.free = FreeCells(size_for(*asked_floor.low, 1));
    const int inner = inner_area(spec.size());
    const int room = std::min(inner, asked_floor.high.value_or(inner));
    Range<int>& boxes = spec.counts[0];
    require_floor_plan(game(), spec, 3 * boxes.low.value_or(1) + 1,
                       inner_area(has_own_size ? largest : spec.size()), spec.is_size_unasked);
    close_range(boxes, "--boxes", usual_boxes(spec, purpose, has_own_size && room == inner ? 49 : room),
                {1, std::min(room / 3, most_boxes)});
    if (spec.start) return {};
    if (has_own_size) draw_size(spec, purpose);
    close_floor(spec);
    if (purpose.is_lesson) {
      constexpr int floor_of_a_lesson = 17;
      if (spec.is_size_unasked && asked_floor.is_everything())
        spec.floor_plan.floor.high = std::max(floor_of_a_lesson, 4 * *boxes.high);
      spec.fitting_length = game().about().longest_lesson * 3 / 4;
    }
    if (purpose.random != nullptr && !purpose.is_lesson) fit_to_difficulty(spec, purpose.difficulty);
    return {.usual_states = states_for(spec, spec.is_size_unasked && !purpose.is_lesson)};
  }

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    constexpr int tries = 30;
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
           spec.counts[0].contains(Room(board).boxes.count()) && has_its_floor(spec, board);
  }

  [[nodiscard]] bool takes_floor_plan() const override { return true; }

  void repeat_edit(const BoardSpec& spec, const Board& before, Board& board) const override {
    repeat_room_edit(spec, before, board);
  }

  [[nodiscard]] Board cropped(const BoardSpec& /*spec*/, const Board& board) const override {
    return cropped_room(board);
  }

  [[nodiscard]] int clutter(const Board& board) const override { return clutter_of(board); }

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
    // Two boxes have only a handful of short levels in which one leaves a goal.
    if (purpose.is_lesson) return {2, wants("off-goal") ? 3 : 2};
    if (inner < 12) return {1, inner < 9 ? 1 : 2};
    // Three boxes that are in each other's way reach the top band sooner than four or five do.
    if (inner < 20 || (purpose.difficulty < 40 && !purpose.expert)) return {2, 3};
    return {3, inner < 49 || inner > 100 ? 3 : 4};
  }
};

}  // namespace

std::shared_ptr<const Designer> make_designer(const Game& game) {
  return std::make_shared<SokobanDesigner>(game);
}

}  // namespace levelsmith::sokoban
