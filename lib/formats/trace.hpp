#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/game/level.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith {

struct TracedMove {
  Move move;
  Step step;
  /// By the names that the game declares.
  std::vector<std::string_view> events;
  /// After the move. One that is refused or loses leaves it as it was.
  Board position;
};

/// Up to the first move that wins, loses or is refused, that one included.
std::vector<TracedMove> trace_moves(const Level& level, std::span<const Move> moves);

/// Where some moves lead.
struct Reached {
  /// Those that were made, down to one that wins or loses.
  Moves moves;
  /// Never `refused`.
  Outcome outcome = Outcome::playing;
  Board position;

  [[nodiscard]] std::string_view outcome_name() const {
    return outcome == Outcome::won ? "won" : outcome == Outcome::lost ? "lost" : "playing";
  }
};

/// Passes over the moves that the rules refuse. Throws `InputError` if the text cannot be read as moves.
Reached play_typed(const Level& level, std::string_view text);

}  // namespace levelsmith
