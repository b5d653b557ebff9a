#include "engine/game/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/game/inspection.hpp"
#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith {

namespace laser_maze {
namespace {

constexpr int contest_max_side = 100;
constexpr int contest_max_cases = 100;

void check_one(const Board& board, char tile, std::string_view noun, std::string_view missing_code,
               std::string_view repeated_code, Flaws& flaws) {
  const std::size_t first = board.tiles.find(tile);
  if (first == std::string::npos) {
    flaws.push_back({Harm::fatal, missing_code, fmt::format("the maze has no {} '{}'", noun, tile)});
  } else if (board.tiles.find(tile, first + 1) != std::string::npos) {
    check_not_repeated(board, tile, noun, Harm::fatal, repeated_code, flaws);
  }
}

bool is_in_beam_after(const Board& board, Cell cell, int moves) {
  return std::ranges::any_of(all_directions, [&](Direction look) {
    Cell seen = neighbour(cell, look);
    while (board.size.contains(seen) && is_open(board.at(seen))) seen = neighbour(seen, look);
    if (!board.size.contains(seen)) return false;
    const auto facing = turret_facing(board.at(seen));
    return facing && turned(*facing, moves) == opposite(look);
  });
}

bool has_safe_first_move(const Board& board, Cell from) {
  return std::ranges::any_of(all_directions, [&](Direction direction) {
    const Cell to = neighbour(from, direction);
    return board.size.contains(to) && is_open(board.at(to)) && !is_in_beam_after(board, to, 1);
  });
}

class MazeInspector final : public Inspector {
 public:
  [[nodiscard]] Flaws inspect(const Board& board) const override {
    Flaws flaws;
    if (!check_sides(board.size, max_side, flaws)) return flaws;
    check_one(board, start, "start", "missing-start", "repeated-start", flaws);
    check_one(board, goal, "goal", "missing-goal", "repeated-goal", flaws);
    return flaws;
  }

  [[nodiscard]] bool is_at_rest(const Board& /*board*/) const override { return true; }

  [[nodiscard]] Flaws check_contest_limits(const Board& board) const override {
    Flaws flaws;
    check_contest_sides(board.size, contest_max_side, flaws);
    return flaws;
  }

  [[nodiscard]] int max_contest_cases() const override { return contest_max_cases; }

  [[nodiscard]] std::optional<Flaw> why_unsolvable(const Board& board) const override {
    const Cell from = board.cells_of(start).front();
    const Cell to = board.cells_of(goal).front();
    std::vector<bool> reached;
    flood(board, from, ".SG", reached);
    if (!reached[board.size.index(to)]) {
      return Flaw{Harm::error, "unsolvable", "the goal is walled off from the start", to};
    }
    if (!has_safe_first_move(board, from)) {
      return Flaw{Harm::error, "unsolvable", "every first move steps into a beam", from};
    }
    // Every route to a cell has the same parity, which leaves two of the four phases.
    const int fewest = manhattan_distance(from, to);
    if (is_in_beam_after(board, to, fewest) && is_in_beam_after(board, to, fewest + 2)) {
      return Flaw{Harm::error, "unsolvable", "a beam covers the goal whenever the player can arrive", to};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Element> elements(const Board& board) const override {
    std::vector<Element> turrets;
    for (int index = 0; index < board.size.area(); ++index) {
      if (turret_facing(board.tiles[index])) turrets.push_back({"turret", 0, {board.size.cell(index)}});
    }
    return turrets;
  }

  [[nodiscard]] std::vector<Element> actors(const Board& board) const override {
    return {{"player", 0, board.cells_of(start)}};
  }

  [[nodiscard]] Board without(const Board& board, const Element& element) const override {
    Board rest = board;
    rest.at(element.cells.front()) = wall;
    return rest;
  }
};

}  // namespace
}  // namespace laser_maze

const Inspector& LaserMaze::inspector() const {
  static const laser_maze::MazeInspector inspector;
  return inspector;
}

}  // namespace levelsmith
