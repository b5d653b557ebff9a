#include "games/sokoban/design/chambers.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "engine/game/walking.hpp"

namespace levelsmith::sokoban {
namespace {

class ChamberCutter {
 public:
  ChamberCutter(const BoardSpec& spec, Fold fold, Random& random, Board& board)
      : spec_(spec), frame_(frame_of(spec)), fold_(fold), random_(random), board_(board) {}

  void cut(int wanted) {
    for (const Cell cell : spec_.free.cells()) board_.at(cell) = wall;
    for (int index = 0; index < board_.size.area(); ++index) {
      if (board_.tiles[index] != wall && !is_on_edge(board_.size, board_.size.cell(index)))
        open(board_.size.cell(index));
    }
    // The doors and passages take some of the floor.
    const int in_chambers = wanted - wanted / 10;
    for (int left = wanted; left > 0 && (floor_count() < in_chambers || used_.size() != frame_.size());
         --left)
      add_chamber(in_chambers);
    join_chambers();
    for (int doors = random_.between(0, 1 + wanted / 25); doors > 0; --doors) add_door();
  }

 private:
  [[nodiscard]] int floor_count() const { return static_cast<int>(floor_.size()); }

  void open(Cell cell) {
    for (const Cell each : {cell, image_of(cell, board_.size, fold_)}) {
      if (board_.at(each) == wall && spec_.free.contains(each)) board_.at(each) = floor;
      if (board_.at(each) == wall || std::ranges::count(floor_, each) > 0) continue;
      floor_.push_back(each);
      used_.add(each);
    }
  }

  /// The best of a few that are drawn.
  void add_chamber(int wanted) {
    constexpr int choices = 14;
    // One that opens into another gives that a shape.
    const int wanted_gap = random_.chance(0.3) ? 0 : 1;
    Enclosure best;
    double most = -HUGE_VAL;
    for (int i = 0; i < choices; ++i) {
      const Enclosure chamber = draw_chamber();
      if (floor_.empty()) {
        best = chamber;
        break;
      }
      if (const double merit = merit_of(chamber, wanted_gap, wanted); merit > most) {
        most = merit;
        best = chamber;
      }
    }
    for (int index = 0; index < best.size().area(); ++index)
      open({best.first.row + best.size().cell(index).row, best.first.col + best.size().cell(index).col});
  }

  Enclosure draw_chamber() {
    constexpr int area_of_a_hall = 120;
    const int more = frame_.size().area() >= area_of_a_hall ? 1 : 0;
    Size size{random_.between(2 + more, 3 + more), random_.between(2 + more, 4 + more)};
    if (random_.chance(0.5)) std::swap(size.rows, size.cols);
    size = {std::min(size.rows, frame_.size().rows), std::min(size.cols, frame_.size().cols)};
    const Cell first{random_.between(frame_.first.row, frame_.last.row + 1 - size.rows),
                     random_.between(frame_.first.col, frame_.last.col + 1 - size.cols)};
    return {first, {first.row + size.rows - 1, first.col + size.cols - 1}};
  }

  /// The room spreads out before it fills in.
  [[nodiscard]] double merit_of(const Enclosure& chamber, int wanted_gap, int wanted_floor) const {
    int gap = INT_MAX;
    int shared = 0;
    int touching = 0;
    for (const Cell cell : floor_) {
      const Cell nearest{std::clamp(cell.row, chamber.first.row, chamber.last.row),
                         std::clamp(cell.col, chamber.first.col, chamber.last.col)};
      const int distance = manhattan_distance(cell, nearest);
      gap = std::min(gap, std::max(0, distance - 1));
      shared += distance == 0 ? 1 : 0;
      touching += distance == 1 ? 1 : 0;
    }
    Enclosure grown = used_;
    grown.add(chamber.first);
    grown.add(chamber.last);
    const int growth = grown.size().rows + grown.size().cols - used_.size().rows - used_.size().cols;
    const int added = chamber.size().area() - shared;
    const int excess = std::max(0, floor_count() + added - wanted_floor);
    return 1.5 * growth - 3 * std::abs(gap - wanted_gap) - shared - 0.6 * touching - 0.5 * excess -
           (added == 0 ? 20 : 0);
  }

  /// Each part to the nearest other, in a straight line where that is little longer.
  void join_chambers() {
    for (std::size_t left = floor_.size(); left > 0; --left) {
      std::vector<std::vector<Cell>> parts = regions_of(board_, all_but_walls);
      if (parts.size() < 2) return;
      const std::vector<Cell>& part = random_.pick(parts);
      std::pair<Cell, Cell> ends;
      double least = HUGE_VAL;
      for (const Cell to : floor_) {
        if (std::ranges::count(part, to) > 0) continue;
        for (const Cell from : part) {
          const bool bends = from.row != to.row && from.col != to.col;
          const double cost = manhattan_distance(from, to) + (bends ? 1.5 : 0) + random_.fraction();
          if (cost < least) std::tie(least, ends) = std::pair(cost, std::pair(from, to));
        }
      }
      for (Cell cell = ends.first; cell != ends.second;) {
        cell = neighbour(cell, direction_between(cell, ends.second));
        if (!is_on_edge(board_.size, cell)) open(cell);
      }
    }
  }

  /// A second way round is what lets a box be pushed back.
  void add_door() {
    std::vector<Cell> places;
    for (const Cell cell : spec_.free.cells()) {
      if (is_on_edge(board_.size, cell) || board_.at(cell) != wall) continue;
      const auto is_open = [&](Direction way) { return board_.at(neighbour(cell, way)) != wall; };
      if (is_open(Direction::up) == is_open(Direction::down) &&
          is_open(Direction::left) == is_open(Direction::right) &&
          is_open(Direction::up) != is_open(Direction::left))
        places.push_back(cell);
    }
    if (!places.empty()) open(random_.pick(places));
  }

  const BoardSpec& spec_;
  Enclosure frame_;
  Fold fold_;
  Random& random_;
  Board& board_;
  std::vector<Cell> floor_;
  Enclosure used_;
};

}  // namespace

Enclosure frame_of(const BoardSpec& spec) {
  constexpr double least_share_of_floor = 0.4;
  Enclosure frame{{1, 1}, {spec.size().rows - 2, spec.size().cols - 2}};
  while (!spec.start && spec.floor_plan.floor.high &&
         frame.size().area() * least_share_of_floor > *spec.floor_plan.floor.high + 1) {
    const Cell step = frame.size().rows > frame.size().cols ? Cell{1, 0} : Cell{0, 1};
    frame = {{frame.first.row + step.row, frame.first.col + step.col},
             {frame.last.row - step.row, frame.last.col - step.col}};
  }
  return frame;
}

void cut_chambers(const BoardSpec& spec, Fold fold, int wanted_floor, Random& random, Board& board) {
  ChamberCutter(spec, fold, random, board).cut(wanted_floor);
}

}  // namespace levelsmith::sokoban
