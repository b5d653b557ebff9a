#include "formats/trace.hpp"

#include "engine/game/playthrough.hpp"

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

}  // namespace levelsmith
