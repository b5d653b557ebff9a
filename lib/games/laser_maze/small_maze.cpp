#include "games/laser_maze/small_maze.hpp"

#include <bit>
#include <cstdint>

#include "engine/core/bits.hpp"
#include "engine/core/cpu.hpp"
#include "engine/core/tile_chunk.hpp"
#include "games/laser_maze/beams.hpp"
#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith::laser_maze {
namespace {

class SmallMaze {
 public:
  using Cells = __uint128_t;

  explicit SmallMaze(const Board& board) : cols_(board.size.cols & 63) {
    const TileChunk low(board.tiles, 0);
    const TileChunk high(board.tiles, word_bits);
    const auto matching = [&](char tile) {
      return Cells{high.matching(tile)} << word_bits | low.matching(tile);
    };
    start_ = matching(start);
    goal_ = matching(goal);
    const Cells open = matching(floor) | start_ | goal_;
    std::array<Cells, 4> turrets{};
    for (const Direction facing : all_directions) turrets[index_of(facing)] = matching(arrow_of(facing));

    Cells left_edge = 1;
    for (int span = cols_; span < 2 * word_bits; span *= 2) left_edge |= left_edge << span;
    past_left_edge_ = ~left_edge;
    before_right_edge_ = ~(left_edge << (cols_ - 1));

    unvisited_.fill(open);
    const auto cast = [&](Direction firing, Cells lane, int reach, const auto& advance) {
      for (int phase = 0; phase < phase_count; ++phase) {
        unvisited_[phase] &=
            ~cast_beams(advance(turrets[drawn_facing(firing, phase)], 1), lane, reach, advance);
      }
    };
    cast(Direction::right, open & past_left_edge_, cols_ - 1,
         [](Cells cells, int n) { return cells << (n & 63); });
    cast(Direction::left, open & before_right_edge_, cols_ - 1,
         [](Cells cells, int n) { return cells >> (n & 63); });
    cast(Direction::down, open, board.size.rows - 1,
         [&](Cells cells, int n) { return cells << (n * cols_); });
    cast(Direction::up, open, board.size.rows - 1, [&](Cells cells, int n) { return cells >> (n * cols_); });
  }

  [[nodiscard]] Cells start_cell() const { return start_; }
  [[nodiscard]] Cells goal_cell() const { return goal_; }

  /// Shows `keep_going` the cells newly reached by each move, until it says no or there are none.
  template <class KeepGoing>
  void flood(const KeepGoing& keep_going) {
    Cells frontier = start_;
    unvisited_[0] &= ~start_;
    for (int moves = 1;; ++moves) {
      Cells& unvisited = unvisited_[moves & (phase_count - 1)];
      frontier = unvisited & (((frontier << 1) & past_left_edge_) | ((frontier >> 1) & before_right_edge_) |
                              (frontier << (cols_ & 63)) | (frontier >> (cols_ & 63)));
      unvisited ^= frontier;
      if (frontier == 0 || !keep_going(frontier, moves)) return;
    }
  }

 private:
  int cols_;
  Cells start_ = 0;
  Cells goal_ = 0;
  Cells past_left_edge_ = 0;
  Cells before_right_edge_ = 0;
  /// By phase, the safe cells that the search has yet to reach.
  std::array<Cells, phase_count> unvisited_{};
};

}  // namespace

std::optional<int> shortest_in_small_maze(const Board& board) {
  return run_with_best_instructions([&] {
    SmallMaze maze(board);
    std::optional<int> length;
    maze.flood([&](SmallMaze::Cells frontier, int moves) {
      if ((frontier & maze.goal_cell()) != 0) length = moves;
      return !length;
    });
    return length;
  });
}

Farthest farthest_in_small_maze(const Board& board) {
  return run_with_best_instructions([&] {
    SmallMaze maze(board);
    SmallMaze::Cells seen = maze.start_cell();
    SmallMaze::Cells last = seen;
    int last_moves = 0;
    maze.flood([&](SmallMaze::Cells frontier, int moves) {
      const SmallMaze::Cells fresh = frontier & ~seen;
      seen |= frontier;
      last = fresh != 0 ? fresh : last;
      last_moves = fresh != 0 ? moves : last_moves;
      return true;
    });
    const Bits<2> cells{static_cast<std::uint64_t>(last), static_cast<std::uint64_t>(last >> word_bits)};
    return Farthest{board.size.cell(cells.width() - 1), last_moves};
  });
}

}  // namespace levelsmith::laser_maze
