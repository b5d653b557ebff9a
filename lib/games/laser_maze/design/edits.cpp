#include "games/laser_maze/design/edits.hpp"

#include <algorithm>
#include <utility>

#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith::laser_maze {
namespace {

constexpr bool is_turret(char tile) {
  return tile != wall && !is_open(tile);
}

class MazeEditor {
 public:
  MazeEditor(const BoardSpec& spec, Random& random, Board& board)
      : spec_(spec), random_(random), board_(board) {}

  bool draw() {
    const int free = static_cast<int>(spec_.free.cells().size());
    for (const char tile : {start, goal}) {
      if (board_.tiles.find(tile) == std::string::npos && !place(tile)) return false;
    }
    const Range<int> allowed = spec_.stock.hazards;
    const int usual = random_.between(free / 25, free / 9 + 1);
    for (int left = std::clamp(usual, *allowed.low, *allowed.high) - count_turrets(board_); left > 0;
         --left) {
      if (!place(any_turret())) return false;
    }
    for (int left = random_.between(free / 20, free / 10); left > 0; --left) build_wall();
    return true;
  }

  bool mutate() {
    const Cell cell = spec_.free.pick(random_);
    const int roll = random_.below(100);
    if (roll < 4) return move_to(start, cell);
    if (roll < 7) return move_to(goal, cell);
    if (roll < 30) return trade_with_neighbour(cell);
    char& tile = board_.at(cell);
    if (tile == start || tile == goal) return trade_with_neighbour(cell);
    const char before = tile;
    if (roll < 65) {
      tile =
          is_turret(before) ? arrow_of(turned(*turret_facing(before), random_.between(1, 3))) : any_turret();
    } else if (is_turret(before)) {
      tile = random_.chance(0.5) ? wall : floor;
    } else {
      tile = before == wall ? floor : wall;
    }
    return is_turret(before) == is_turret(tile) || has_allowed_turrets();
  }

 private:
  char any_turret() { return arrow_of(random_.pick(all_directions)); }

  [[nodiscard]] bool has_allowed_turrets() const {
    const Range<int>& allowed = spec_.stock.hazards;
    return (*allowed.low == 0 && *allowed.high == board_.size.area()) ||
           allowed.contains(count_turrets(board_));
  }

  bool place(char tile) {
    constexpr int tries = 50;
    for (int i = 0; i < tries; ++i) {
      char& held = board_.at(spec_.free.pick(random_));
      if (held != floor) continue;
      held = tile;
      return true;
    }
    return false;
  }

  void build_wall() {
    Cell cell = spec_.free.pick(random_);
    const Direction way = random_.pick(all_directions);
    for (int left = random_.between(1, 4); left > 0 && spec_.free.contains(cell); --left) {
      if (board_.at(cell) == floor) board_.at(cell) = wall;
      cell = neighbour(cell, way);
    }
  }

  bool trade(Cell a, Cell b) {
    if (!spec_.free.contains(b) || board_.at(a) == board_.at(b)) return false;
    std::swap(board_.at(a), board_.at(b));
    return true;
  }

  bool move_to(char tile, Cell cell) {
    return board_.at(cell) == floor &&
           trade(cell, board_.size.cell(static_cast<int>(board_.tiles.find(tile))));
  }

  bool trade_with_neighbour(Cell cell) {
    const Direction first = random_.pick(all_directions);
    for (int turn = 0; turn < 4; ++turn) {
      if (trade(cell, neighbour(cell, turned(first, turn)))) return true;
    }
    return false;
  }

  const BoardSpec& spec_;
  Random& random_;
  Board& board_;
};

}  // namespace

int count_turrets(const Board& board) {
  return static_cast<int>(std::ranges::count_if(board.tiles, is_turret));
}

bool draw_maze(const BoardSpec& spec, Random& random, Board& board) {
  if (spec.start) {
    board = *spec.start;
  } else {
    board.size = spec.size();
    board.tiles.assign(board.size.area(), floor);
  }
  return MazeEditor(spec, random, board).draw();
}

bool mutate_maze(const BoardSpec& spec, Random& random, Board& board) {
  return MazeEditor(spec, random, board).mutate();
}

}  // namespace levelsmith::laser_maze
