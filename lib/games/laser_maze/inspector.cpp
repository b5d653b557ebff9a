#include "engine/game/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/game/walking.hpp"
#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith::laser_maze {
namespace {

bool is_in_beam_after(const Board& board, Cell cell, int moves) {
  return std::ranges::any_of(all_directions, [&](Direction look) {
    Cell seen = neighbour(cell, look);
    while (board.size.contains(seen) && is_open(board.at(seen))) seen = neighbour(seen, look);
    if (!board.size.contains(seen)) return false;
    const auto facing = direction_of_arrow(board.at(seen));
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
  explicit MazeInspector(const Game& game) : Inspector(game, {.max_side = 100, .max_cases = 100}) {}

  [[nodiscard]] std::optional<Flaw> why_unsolvable(const Board& board) const override {
    const Cell from = board.cells_of(start).front();
    const Cell to = board.cells_of(goal).front();
    std::vector<bool> reached;
    flood(board, from, ".SG", reached);
    if (!reached[board.size.index(to)]) {
      return unsolvable("the goal is walled off from the start", to);
    }
    if (!has_safe_first_move(board, from)) {
      return unsolvable("every first move steps into a beam", from);
    }
    // Every route to a cell has the same parity, which leaves two of the four phases.
    const int fewest = manhattan_distance(from, to);
    if (is_in_beam_after(board, to, fewest) && is_in_beam_after(board, to, fewest + 2)) {
      return unsolvable("a beam covers the goal whenever the player can arrive", to);
    }
    return std::nullopt;
  }
};

}  // namespace

std::shared_ptr<const Inspector> make_inspector(const Game& game) {
  return std::make_shared<MazeInspector>(game);
}

}  // namespace levelsmith::laser_maze
