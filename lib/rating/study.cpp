#include "rating/study.hpp"

#include <algorithm>
#include <cmath>

namespace levelsmith {

void Study::examine(const Game& game, const Board& board, const Budget& budget) {
  const StateGraph& explored = solver.explore(game, board, budget);
  analysis.analyse(explored);
  metrics = analysis.metrics();
  answer = {.status = Status::unsolvable, .reached = {.states = explored.state_count}};
  evidence.reset();
  graph = nullptr;
  if (!analysis.length() && explored.is_complete()) return;

  reading = game.critic().read(board);
  evidence = {.walk = reading->walk(), .branching = metrics.branching()};
  if (!analysis.length()) return estimate(game, board, explored, budget);
  graph = &explored;
  answer.status = Status::solved;
  evidence->length = answer.length = answer.reached.lower_bound = *analysis.length();
  watch_player(game);
}

void Study::watch_player(const Game& game) {
  player.size_up(*graph, analysis, *reading, game.critic().traits.look_ahead);
  const Player::Tally route = player.find_easiest_route();
  evidence->bits = route.bits();
  evidence->counter_moves = route.counter_moves;
  evidence->traps = route.traps;
  evidence->switches = route.switches;
  evidence->vain_tries = route.bits() > 0 ? player.count_vain_tries() : 0;
}

/// With no route to follow, each move of the detour is taken to ask what one typically does.
void Study::estimate(const Game& game, const Board& board, const StateGraph& explored, const Budget& budget) {
  const double states = explored.state_count;
  const bool has_hazards =
      std::ranges::any_of(explored.moves, [](MoveSets moves) { return moves.losing != 0; });

  // The shortest search may use all of the memory, so a large graph has to go first, and that search's own
  // buffers afterwards.
  constexpr double bytes_per_state = 100;
  const bool is_large = 8 * states * bytes_per_state > static_cast<double>(budget.max_memory);
  if (is_large) {
    solver = {};
    analysis = {};
    player = {};
  }
  answer = solver.solve(game, board, budget);
  if (is_large) solver = {};
  if (answer.status == Status::unsolvable) return evidence.reset();

  evidence->length = answer.status == Status::solved ? answer.length : answer.reached.lower_bound;
  // A search that was cut short has not come to the end of the walk, let alone the detour.
  if (answer.status != Status::solved && has_hazards)
    evidence->walk = std::min(evidence->walk, evidence->length / 2);
  const double detour = evidence->detour() * std::clamp(evidence->branching - 1, 0.0, 1.0);
  evidence->bits = 0.4 * detour;
  evidence->counter_moves = 0.15 * detour;
  evidence->traps = 0.25 * detour;
  evidence->switches = reading->has_switches() ? 0.4 * detour : 0;
  evidence->vain_tries = std::sqrt(states) * std::sqrt(std::sqrt(states));
}

}  // namespace levelsmith
