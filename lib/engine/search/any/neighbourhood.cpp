#include "engine/search/any/neighbourhood.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace levelsmith {

KeyPath keys_along(const Game& game, const Board& board, const Moves& win) {
  KeyPath path;
  const std::unique_ptr<Playthrough> playthrough = game.play(board);
  for (const Move move : win) {
    path.push_back(playthrough->state_key());
    playthrough->play(move);
  }
  return path;
}

KeyPath decisions_along(const Game& game, const Board& board, const AnyExpander& decisions,
                        const Moves& win) {
  const KeyPath keys = keys_along(game, board, win);
  std::map<std::vector<std::uint64_t>, std::size_t> places;
  for (std::size_t place = 0; place < keys.size(); ++place) places[keys[place]] = place;
  const std::unique_ptr<Evaluator> evaluator = game.evaluator(board);
  const std::unique_ptr<Playthrough> playthrough = game.play(board);
  StateSpace space(decisions, keys.front().size());
  KeyPath path;
  std::size_t place = 0;
  for (std::optional<std::uint32_t> state = 0; state;) {
    path.emplace_back(space.key(*state).begin(), space.key(*state).end());
    const StateSpace::Expansion* const found = space.expand({&*state, 1}, {});
    if (found == nullptr) break;
    if (found->moves.front().winning != 0) return path;
    state.reset();
    const std::size_t from = place;
    for (const std::uint32_t next : found->successors) {
      Moves moves;
      playthrough->jump_to(keys[from]);
      evaluator->follow(*playthrough, space.key(next), moves);
      const auto reached = places.find(playthrough->state_key());
      // A decision without a move only leads to more of the same position's.
      if (moves.empty() && !state) state = next;
      if (moves.empty() || reached == places.end() || reached->second <= place) continue;
      place = reached->second;
      state = next;
    }
  }
  return {};
}

Neighbourhood::Neighbourhood(const AnyExpander& rules, const KeyPath& win)
    : space_(rules, win.front().size()) {
  for (const std::vector<std::uint64_t>& key : win) space_.add(key);
  win_states_ = space_.size();
  graph.first_edge.assign(1, 0);
  graph.key_of = [this](std::uint32_t state) { return space_.key(state); };
}

bool Neighbourhood::grow(std::uint64_t states, const Budget& budget) {
  const auto has_room = [&] {
    const std::size_t edges_per_state = graph.edges.size() / space_.size() + 1;
    return !space_.exceeds(budget, 32 + 8 * edges_per_state);
  };
  std::vector<std::uint32_t> next;
  while (graph.expanded() < win_states_ || (space_.size() < states && has_room())) {
    // Small steps at first, so as to end near the size that was asked for.
    const std::size_t step = std::min<std::size_t>(1 + graph.expanded() / 16, 16 * space_.slice_states());
    const std::size_t waiting = space_.size() - graph.expanded();
    next.resize(std::min(step, waiting));
    std::iota(next.begin(), next.end(), graph.expanded());
    const StateSpace::Expansion* const found = next.empty() ? nullptr : space_.expand(next, budget);
    if (found == nullptr) break;
    graph.moves.append(found->moves);
    graph.edges.append(found->successors);
    for (const MoveSets& moves : found->moves)
      graph.first_edge.push_back(graph.first_edge[graph.first_edge.size() - 1] + count_bits(moves.playing));
  }
  // A large graph takes a while to analyse.
  if (budget.stopped()) return false;
  graph.state_count = space_.size();
  distances.analyse(graph);
  return space_.size() >= states && !graph.is_complete();
}

KeyPath Neighbourhood::shortest_win() const {
  KeyPath win;
  if (graph.state_count == 0 || !distances.length()) return win;
  for (const std::uint32_t state : distances.shortest_path(graph))
    win.emplace_back(space_.key(state).begin(), space_.key(state).end());
  return win;
}

}  // namespace levelsmith
