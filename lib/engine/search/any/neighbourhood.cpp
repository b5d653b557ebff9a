#include "engine/search/any/neighbourhood.hpp"

#include <algorithm>
#include <numeric>

namespace levelsmith {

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
    next.resize(std::min<std::size_t>(
        {space_.size() - graph.expanded(), 1 + graph.expanded() / 16, 16 * space_.slice_states()}));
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
