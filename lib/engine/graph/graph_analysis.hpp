#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "engine/core/buffer.hpp"
#include "engine/graph/answer.hpp"
#include "engine/graph/state_graph.hpp"

namespace levelsmith {

/// Works back from a state graph's wins. It keeps its buffers from graph to graph.
class GraphAnalysis {
 public:
  /// In place of a number of moves: no win is left.
  static constexpr std::uint32_t dead = std::numeric_limits<std::uint32_t>::max();
  /// In place of a number of moves: any win that is left lies beyond the explored part.
  static constexpr std::uint32_t unknown = dead - 1;

  void analyse(const StateGraph& graph);

  [[nodiscard]] const Metrics& metrics() const { return metrics_; }
  [[nodiscard]] std::uint32_t moves_to_win(std::uint32_t state) const { return moves_to_win_[state]; }

  /// The level's optimal length, if the explored part holds a win.
  [[nodiscard]] std::optional<int> length() const {
    return moves_to_win(0) < unknown ? std::optional(static_cast<int>(moves_to_win(0))) : std::nullopt;
  }

  /// The states from which a win is known, nearest first.
  [[nodiscard]] std::span<const std::uint32_t> live_states() const { return {queue_.data(), live_count_}; }

  /// The states before each move of one shortest solution, which must exist.
  [[nodiscard]] std::vector<std::uint32_t> shortest_path(const StateGraph& graph) const;

 private:
  void reverse_edges(const StateGraph& graph);
  void spread_backward(std::size_t from);
  double count_shortest(const StateGraph& graph);

  Metrics metrics_;
  std::size_t live_count_ = 0;
  Buffer<std::uint32_t> moves_to_win_;
  Buffer<std::uint32_t> first_source_;
  Buffer<std::uint32_t> sources_;
  Buffer<std::uint32_t> queue_;
  Buffer<double> routes_;
};

}  // namespace levelsmith
