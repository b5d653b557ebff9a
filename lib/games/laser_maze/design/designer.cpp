#include "engine/game/designer.hpp"

#include <algorithm>
#include <array>

#include "engine/game/design_tools.hpp"
#include "games/laser_maze/design/edits.hpp"
#include "games/laser_maze/laser_maze.hpp"
#include "games/laser_maze/small_maze.hpp"

namespace levelsmith {

namespace laser_maze {
namespace {

constexpr int longest_generated_side = 100;

constexpr std::array maze_palette{Glyph{floor, "floor"},
                                  Glyph{wall, "wall"},
                                  Glyph{'^', "turret facing up"},
                                  Glyph{'>', "turret facing right"},
                                  Glyph{'v', "turret facing down"},
                                  Glyph{'<', "turret facing left"},
                                  Glyph{start, "start", true},
                                  Glyph{goal, "goal", true}};

class MazeDesigner final : public Designer {
 public:
  [[nodiscard]] Size usual_size() const override { return {10, 10}; }

  UpperBounds complete(BoardSpec& spec, const Purpose& /*purpose*/) const override {
    Stock& stock = spec.stock;
    constexpr Range<int> none{0, 0};
    close_range(stock.birds, "--birds", none, none);
    close_range(stock.bird_length, "--bird-length", none, none);
    close_range(stock.fruit, "--fruit", none, none);
    close_range(stock.blocks, "--blocks", none, none);
    close_range(stock.portals, "--portals", none, none);
    const int area = spec.size().area();
    require_room(spec, longest_generated_side, 2 + stock.hazards.low.value_or(0));
    close_range(stock.hazards, "--hazards", {0, area}, {0, area});
    // A cell is reached in two of the four phases at most, and the goal only once.
    return {.length = 2 * (area - 1), .branching = 4};
  }

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    return draw_maze(spec, random, board) && fits(spec, board);
  }
  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    return mutate_maze(spec, random, board);
  }
  [[nodiscard]] bool fits(const BoardSpec& spec, const Board& board) const override {
    return spec.stock.hazards.contains(count_turrets(board));
  }

  std::optional<Stretch> stretch(const BoardSpec& spec, Board& board) const override {
    if (!is_small(board.size) || !spec.free.is_whole_board()) return std::nullopt;
    const auto [cell, moves] = farthest_in_small_maze(board);
    if (moves > 0) std::swap(board.tiles[board.tiles.find(goal)], board.at(cell));
    return Stretch{moves, moves / 8};
  }

  [[nodiscard]] double annealing_heat() const override { return 0.0055; }

  [[nodiscard]] int clutter(const Board& board) const override {
    return count_ragged_edges(board, "#^>v<") / 2 + 3 * count_turrets(board);
  }

  [[nodiscard]] std::vector<Removable> removables(const Board& board) const override {
    std::vector<Removable> found;
    for (std::vector<Cell>& region : regions_of(board, ".SG")) {
      if (std::ranges::all_of(region, [&](Cell cell) { return board.at(cell) == floor; })) {
        found.push_back({"sealed floor", std::move(region), wall});
      }
    }
    return found;
  }

  [[nodiscard]] std::span<const Glyph> palette() const override { return maze_palette; }
  [[nodiscard]] const Glyph* glyph_at(const Board& board, Cell cell) const override {
    return find_glyph(maze_palette, board.at(cell));
  }
  void put(Board& board, Cell cell, char glyph) const override { board.at(cell) = glyph; }
};

}  // namespace
}  // namespace laser_maze

const Designer& LaserMaze::designer() const {
  static const laser_maze::MazeDesigner designer;
  return designer;
}

}  // namespace levelsmith
