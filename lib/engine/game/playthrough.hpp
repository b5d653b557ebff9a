#pragma once

#include <boost/container/static_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/bits.hpp"
#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/game/game.hpp"
#include "engine/graph/state_graph.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith {

/// The little of a state that can be read without building its board.
struct StateView {
  /// Where each actor that has not left stands, in the state's own order.
  boost::container::static_vector<Cell, 8> heads;
  /// A bit for each of the board's items, in the order of its pieces.
  Bits<2> items_left;
};

/// A level played move by move, by the same rules as the solver's.
class Playthrough {
 public:
  virtual ~Playthrough() = default;

  /// A move that is refused or loses leaves the position as it was, and every move after a win is refused.
  /// `frames` gets the board after the move itself and after each drop or jump that follows, fatal ones too.
  virtual Step play(Move move, std::vector<Board>* frames = nullptr) = 0;

  /// The position as a level of its own, so that solving it gives a hint.
  [[nodiscard]] virtual Board position() const = 0;

  /// Equal for positions that the `states` metric counts as one.
  [[nodiscard]] virtual std::vector<std::uint64_t> state_key() const = 0;

  /// Plays the first move that leads to a state, or that wins when the key is empty. There must be one.
  virtual Move follow(StateKey next) = 0;

  /// Goes to any state of the level. Keys do not tell actors apart, so their ids may change places.
  virtual void jump_to(StateKey state) = 0;

  [[nodiscard]] virtual StateView view_of(StateKey state) const = 0;
};

struct Replay {
  /// Of the last move tried; `playing` when the moves ran out.
  Step last;
  /// Moves tried, the one that won, lost or was refused included.
  std::size_t moves_tried = 0;

  [[nodiscard]] bool wins() const { return last.outcome == Outcome::won; }
};

/// Plays until a move wins, loses or is refused.
Replay replay(const Game& game, const Board& board, std::span<const Move> moves);

/// The position before the last of the moves, and where its mover then stands.
std::pair<Board, Cell> before_last_move(const Game& game, const Board& board, std::span<const Move> moves);

/// Plays along a path from the start, and then wins.
Moves moves_along(Playthrough& playthrough, const StateGraph& graph, const std::vector<std::uint32_t>& path);

}  // namespace levelsmith
