#pragma once

#include <cstdint>
#include <optional>

#include "engine/core/board.hpp"

// A search for the generator's commonest board: one short bird on at most 128 cells, with no block or portal.
// It asks of each shape of the bird, once for all cells, where it would land, so a move is a few table reads.
namespace levelsmith::snakebird {

struct LoneBirdResult {
  /// 0 when there is no way.
  int length = 0;
  std::uint64_t states = 0;
  /// The place for the exit, from `farthest_exit_for_lone_bird`.
  int cell = 0;
};

/// The fewest moves that win. Nothing, if the board is of another kind or outgrows a limit.
std::optional<LoneBirdResult> shortest_for_lone_bird(const Board& board, std::uint64_t max_states,
                                                     std::uint64_t max_memory);

/// The empty cell at which the only exit would take the most moves. Nothing, if the board is of another kind.
std::optional<LoneBirdResult> farthest_exit_for_lone_bird(const Board& board);

}  // namespace levelsmith::snakebird
