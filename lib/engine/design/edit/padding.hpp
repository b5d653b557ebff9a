#pragma once

#include <optional>
#include <utility>

#include "engine/game/board_spec.hpp"
#include "engine/game/game.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith::generation {

Board without_piece(Board board, std::size_t piece);

/// Tells which pieces of a solvable board its length does not depend on.
class PaddingTest {
 public:
  PaddingTest(Solver& solver, const Game& game, Budget budget)
      : solver_(solver), game_(game), budget_(std::move(budget)) {}

  /// A piece without which the level is as long; or an actor that only walks to the goal, while the
  /// others do just what they would do without it.
  bool is_padding(const Board& board, int length, std::size_t piece);
  /// Of all its pieces, and the tiles that are aids. An object counts too if it need never move.
  int count(const Board& board, int length);
  /// Takes the padding off a board whose pieces are all items, down to the spec's least counts. Returns how
  /// much is left for their sake.
  int strip(Board& board, int length, const BoardSpec& spec);

  /// The states that it has searched.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  bool could_be_wall(const Board& board, int length, std::size_t piece);
  std::optional<int> length_of(const Board& board);

  Solver& solver_;
  const Game& game_;
  Budget budget_;
  std::uint64_t work_ = 0;
};

}  // namespace levelsmith::generation
