#include "engine/game/designer.hpp"

#include "engine/game/floor_plan.hpp"
#include "games/laser_maze/laser_maze.hpp"
#include "games/laser_maze/small_maze.hpp"

namespace levelsmith::laser_maze {
namespace {

class MazeDesigner final : public Designer {
 public:
  using Designer::Designer;

  UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const override {
    Designer::complete(spec, purpose);
    require_floor_plan(game(), spec, 2, spec.size().area() - *spec.hazards.low);
    // A cell is reached in two of the four phases at most, and the goal only once.
    return {.length = 2 * (spec.size().area() - 1)};
  }

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    if (Designer::draw(spec, random, board)) return true;
    if (!spec.floor_plan.is_asked()) return false;
    impose_floor_plan(game(), spec, random, board);
    return board.cells_of(start).size() == 1 && board.cells_of(goal).size() == 1 && fits(spec, board);
  }

  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    if (!spec.floor_plan.is_asked()) return Designer::mutate(spec, random, board);
    const Board before = board;
    // Its answer is for a board that lacks the other half of the edit.
    Designer::mutate(spec, random, board);
    repeat_edit(spec, before, board);
    return board != before && fits(spec, board);
  }

  [[nodiscard]] bool fits(const BoardSpec& spec, const Board& board) const override {
    return Designer::fits(spec, board) && keeps_floor_plan(game(), spec, board);
  }

  [[nodiscard]] bool takes_floor_plan() const override { return true; }

  void repeat_edit(const BoardSpec& spec, const Board& before, Board& board) const override {
    if (spec.floor_plan.symmetry) repeat_wall_edits(game(), spec, before, board);
  }

  std::optional<Stretch> stretch(const BoardSpec& spec, Board& board) const override {
    if (!is_small(board.size) || !spec.free.is_whole_board()) return std::nullopt;
    const auto [cell, moves] = farthest_in_small_maze(board);
    if (moves > 0) std::swap(board.tiles[board.tiles.find(goal)], board.at(cell));
    return Stretch{moves, moves / 8};
  }

  [[nodiscard]] double annealing_heat() const override { return 0.0055; }
};

}  // namespace

std::shared_ptr<const Designer> make_designer(const Game& game) {
  return std::make_shared<MazeDesigner>(game);
}

}  // namespace levelsmith::laser_maze
