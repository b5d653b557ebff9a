#pragma once

#include <bit>
#include <cstdint>

#include "engine/core/error.hpp"
#include "engine/graph/budget.hpp"
#include "engine/graph/expander.hpp"
#include "engine/graph/state_graph.hpp"
#include "engine/graph/state_table.hpp"

namespace levelsmith {

/// Builds state graphs, breadth first on one thread.
template <int KeyWords>
class Explorer {
 public:
  /// The graph's keys stay in this object.
  void explore(const Expander<KeyWords>& level, const Budget& budget, StateGraph& graph) {
    table_.clear();
    table_.insert({&level.start, 1}, [](std::uint32_t) {});
    successors_.resize(chunk_of(level) * level.most_moves);
    graph.key_of = [this](std::uint32_t state) { return StateKey(table_[state].words); };
    graph.moves.resize(0);
    graph.edges.resize(0);
    graph.first_edge.assign(1, 0);
    graph.layer_starts.assign(1, 0);
    graph.state_count = 1;
    while (!level.is_too_wide && !graph.is_complete() && add_layer(level, budget, graph)) {
      graph.layer_starts.push_back(graph.state_count);
      graph.state_count = table_.size();
    }
    graph.charged_bytes = bytes_of(graph);
    // Takes back a layer that was cut short.
    graph.moves.resize(graph.layer_starts.back());
    graph.first_edge.resize(graph.expanded() + 1);
    graph.edges.resize(graph.first_edge[graph.expanded()]);
  }

 private:
  static std::uint32_t chunk_of(const Expander<KeyWords>& level) { return std::max(32, level.batch_states); }

  bool add_layer(const Expander<KeyWords>& level, const Budget& budget, StateGraph& graph) try {
    const std::uint32_t chunk_states = chunk_of(level);
    for (std::uint32_t first = graph.expanded(); first < graph.state_count; first += chunk_states) {
      const std::uint32_t end = std::min(first + chunk_states, graph.state_count);
      graph.moves.resize(end);
      graph.first_edge.resize(end + 1);
      const std::size_t count =
          level.expand(table_.keys(first, end), &graph.moves[first], successors_.data()).successors;
      for (std::uint32_t state = first; state < end; ++state) {
        graph.first_edge[state + 1] = graph.first_edge[state] + count_bits(graph.moves[state].playing);
      }
      graph.edges.resize(graph.first_edge[end]);
      std::uint32_t* edge = graph.edges.data() + graph.first_edge[first];
      table_.insert({successors_.data(), count}, [&](std::uint32_t state) { *edge++ = state; });
      if (is_over(budget, graph)) return false;
    }
    return true;
  } catch (const InputError&) {
    // A move was too much work for the rules.
    return false;
  }

  [[nodiscard]] std::uint64_t bytes_of(const StateGraph& graph) const {
    constexpr std::uint64_t per_state = StateTable<KeyWords>::bytes_per_state + sizeof(MoveSets) +
                                        sizeof(std::uint32_t) + StateGraph::spare_bytes_per_state;
    constexpr std::uint64_t per_edge = sizeof(std::uint32_t) + StateGraph::spare_bytes_per_edge;
    return table_.size() * per_state + graph.edges.size() * per_edge;
  }

  [[nodiscard]] bool is_over(const Budget& budget, const StateGraph& graph) const {
    constexpr std::uint64_t most_edges = std::uint64_t{1} << 31;
    return table_.size() > budget.max_states || graph.edges.size() > most_edges || budget.stopped() ||
           bytes_of(graph) > budget.max_memory;
  }

  StateTable<KeyWords> table_;
  Buffer<Bits<KeyWords>> successors_;
};

}  // namespace levelsmith
