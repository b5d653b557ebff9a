#include "formats/trace.hpp"

#include <fmt/core.h>

#include "engine/game/playthrough.hpp"
#include "formats/read/draft.hpp"

namespace levelsmith {

std::vector<TracedMove> trace_moves(const Level& level, std::span<const Move> moves) {
  const auto& names = level.game->about().event_names;
  const std::vector<Events> events = level.game->events(level.board, moves);
  const auto playthrough = level.game->play(level.board);
  std::vector<TracedMove> trace;
  for (std::size_t i = 0; i < moves.size() && (i == 0 || trace.back().step.outcome == Outcome::playing);
       ++i) {
    TracedMove& traced = trace.emplace_back(TracedMove{moves[i], playthrough->play(moves[i])});
    traced.position = playthrough->position();
    for (std::size_t bit = 0; i < events.size() && bit < names.size(); ++bit) {
      if ((events[i] >> bit & 1) != 0) traced.events.push_back(names[bit]);
    }
  }
  return trace;
}

Reached play_typed(const Level& level, std::string_view text) {
  const ParsedMoves parsed = moves_typed_for(level, text);
  if (!parsed.error.empty())
    throw InputError(
        fmt::format("the moves cannot be read at character {}: {}", parsed.error_offset + 1, parsed.error));
  const auto playthrough = level.game->play(level.board);
  Reached reached;
  for (const Move move : parsed.moves) {
    const Outcome outcome = playthrough->play(move).outcome;
    if (outcome == Outcome::refused) continue;
    reached.moves.push_back(move);
    reached.outcome = outcome;
    if (outcome != Outcome::playing) break;
  }
  reached.position = playthrough->position();
  return reached;
}

}  // namespace levelsmith
