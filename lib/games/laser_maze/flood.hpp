#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/move.hpp"
#include "games/laser_maze/safety_map.hpp"

namespace levelsmith::laser_maze {

/// A bit-parallel breadth-first search: each move spreads one phase's reached cells into the next phase's
/// safe ones. Only bands beside a change are looked at, so a long corridor costs by its length, not by the
/// maze's area.
class Flood {
 public:
  /// The fewest moves, or nothing when the goal cannot be reached. Unless `moves` is null, it gets the first
  /// shortest solution in the order of the moves.
  std::optional<int> shortest(const Board& board, Moves* moves);

  static std::uint64_t most_states(Size size) { return std::uint64_t{2} * size.area(); }
  static std::uint64_t most_bytes(Size size) { return 3 * SafetyMap::bytes_for(size); }

 private:
  /// Each phase has its reached cells, then the low and the high bit of the direction in which to go on.
  static constexpr int planes_per_phase = 3;

  std::uint64_t* plane(int phase, int index) {
    return planes_.data() + std::ptrdiff_t{index * phase_count + phase} * map_.word_count();
  }

  /// Returns how many bands are listed for the first move.
  int start_at(Cell from, int phase);
  std::optional<int> run(Cell from, Cell to);
  void run_backward(Cell to, int length);
  template <bool Backward>
  int spread(int moves, int band_count);
  void trace(Cell cell, int length, Moves& moves);

  SafetyMap map_;
  std::vector<std::uint64_t> planes_;
  /// The bands to look at in this move and in the next, each by its first word.
  std::vector<int> bands_;
  std::vector<int> next_bands_;
  /// By band, the last move in which it was queued.
  std::vector<int> queued_at_;
};

}  // namespace levelsmith::laser_maze
