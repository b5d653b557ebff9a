#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/board.hpp"
#include "core/move.hpp"
#include "games/game.hpp"

namespace levelsmith {

enum class Outcome : std::uint8_t { playing, won, lost, refused };

struct Step {
  Outcome outcome = Outcome::playing;
  /// Why the move lost or was refused, as a clause: "a bird lands on a spike".
  std::string_view reason;
};

/// A level played move by move, by the same rules as the solver's.
class Playthrough {
 public:
  Playthrough() = default;
  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;
  virtual ~Playthrough() = default;

  /// A move that is refused or loses leaves the position as it was, and every move after a win is refused.
  /// `frames` gets the board after the move itself and after each drop or jump that follows, fatal ones too.
  virtual Step play(Move move, std::vector<Board>* frames = nullptr) = 0;

  /// The position as a level of its own, so that solving it gives a hint.
  [[nodiscard]] virtual Board position() const = 0;

  /// Equal for positions that the `states` metric counts as one.
  [[nodiscard]] virtual std::vector<std::uint64_t> state_key() const = 0;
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

}  // namespace levelsmith
