#include "engine/graph/graph_analysis.hpp"

#include <algorithm>
#include <bit>

namespace levelsmith {

void GraphAnalysis::analyse(const StateGraph& graph) {
  reverse_edges(graph);
  metrics_ = {.states = graph.expanded(), .safe_moves = graph.edges.size(), .exact = graph.is_complete()};
  moves_to_win_.assign(graph.state_count, dead);
  queue_.resize(0);
  for (std::uint32_t state = 0; state < graph.expanded(); ++state) {
    if (graph.moves[state].winning == 0) continue;
    metrics_.safe_moves += std::popcount(graph.moves[state].winning);
    moves_to_win_[state] = 1;
    queue_.push_back(state);
  }
  spread_backward(0);

  live_count_ = queue_.size();
  for (std::uint32_t state = graph.expanded(); state < graph.state_count; ++state) {
    moves_to_win_[state] = unknown;
    queue_.push_back(state);
  }
  spread_backward(live_count_);
  metrics_.dead_states = graph.state_count - queue_.size();
  if (length() && !graph.layer_starts.empty()) metrics_.optimal_solutions = count_shortest(graph);
}

std::vector<std::uint32_t> GraphAnalysis::shortest_path(const StateGraph& graph) const {
  std::vector<std::uint32_t> path{0};
  for (std::uint32_t left = moves_to_win(0) - 1; left > 0; --left) {
    const auto successors = graph.successors(path.back());
    path.push_back(
        *std::ranges::find(successors, left, [&](std::uint32_t next) { return moves_to_win(next); }));
  }
  return path;
}

void GraphAnalysis::reverse_edges(const StateGraph& graph) {
  first_source_.assign(graph.state_count + 1, 0);
  for (const std::uint32_t target : graph.edges) ++first_source_[target];
  for (std::uint32_t state = 0; state < graph.state_count; ++state)
    first_source_[state + 1] += first_source_[state];
  sources_.resize(graph.edges.size());
  for (std::uint32_t state = 0; state < graph.expanded(); ++state) {
    for (const std::uint32_t target : graph.successors(state)) sources_[--first_source_[target]] = state;
  }
}

/// A breadth-first search against the edges, from the queue's entries at `from` and after.
void GraphAnalysis::spread_backward(std::size_t from) {
  for (std::size_t i = from; i < queue_.size(); ++i) {
    const std::uint32_t state = queue_[i];
    const std::uint32_t before = std::min(moves_to_win_[state] + 1, unknown);
    for (std::uint32_t edge = first_source_[state]; edge < first_source_[state + 1]; ++edge) {
      if (moves_to_win_[sources_[edge]] != dead) continue;
      moves_to_win_[sources_[edge]] = before;
      queue_.push_back(sources_[edge]);
    }
  }
}

/// Shortest solutions run from each layer to the next, so one pass in the states' order counts them.
double GraphAnalysis::count_shortest(const StateGraph& graph) {
  const std::uint32_t end = graph.layer_starts[moves_to_win(0)];
  routes_.assign(end, 0);
  routes_[0] = 1;
  double total = 0;
  for (std::uint32_t state = 0; state < end; ++state) {
    if (routes_[state] == 0) continue;
    total += graph.moves[state].winning == 0 ? 0 : routes_[state] * std::popcount(graph.moves[state].winning);
    for (const std::uint32_t next : graph.successors(state)) {
      if (moves_to_win(next) == moves_to_win(state) - 1) routes_[next] += routes_[state];
    }
  }
  // A large open maze has more than a double holds, and JSON has no infinity.
  return std::min(total, std::numeric_limits<double>::max());
}

}  // namespace levelsmith
