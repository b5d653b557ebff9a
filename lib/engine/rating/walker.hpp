#pragma once

#include <array>
#include <span>

#include "engine/core/buffer.hpp"
#include "engine/graph/graph_analysis.hpp"

namespace levelsmith {

/// The model of a player: one who picks moves at random, drawn toward what looks nearer to the end. A play
/// fails in a trap, or when the player gives up after a false lead. Nothing is sampled: the chance of a win
/// is worked out from the graph, and does not depend on how its states are numbered. It keeps its buffers
/// from graph to graph.
class Walker {
 public:
  /// The player lives with this many moves that bring a win no nearer, and takes back any later one.
  static constexpr int setbacks_borne = 7;
  static constexpr double weight_of_a_win = 2;

  /// A level as the player meets it. All of it must outlast the walk.
  struct Level {
    const StateGraph* graph = nullptr;
    const GraphAnalysis* analysis = nullptr;
    std::span<const std::uint32_t> looks;
    bool sees_stuck_positions = false;
    /// Whether to take states of unknown fate for plainly lost, rather than for traps.
    bool avoids_unknown = false;
  };

  struct Choice {
    /// A move's chance is its share of the weights; one that is plainly lost has none.
    double weight = 0;
    /// The share of players who then play on, and can still win.
    double kept = 0;
    bool is_setback = false;
  };

  struct Chances {
    double of_winning = 0;
    /// For a player who never gives up.
    double of_missing_the_traps = 0;
  };

  /// The graph must hold a win.
  Chances walk(const Level& level);

  // These are of the last walk.
  [[nodiscard]] Choice choice(std::uint32_t from, std::uint32_t to) const;
  /// Of a state's moves, less the setbacks that are taken back if the player bears no more.
  [[nodiscard]] double total_weight(std::uint32_t state, bool bears_setbacks) const;
  [[nodiscard]] double chance_from(std::uint32_t state) const {
    return chances_[slots_[state] + (setbacks_borne & 1)][0];
  }

 private:
  /// A state's moves to live states end at `end` in `steps_`.
  struct Row {
    std::uint32_t end;
    float winning;
    double per_weight;
  };

  /// A slot of `chances_`, and the move's place in the table of weights.
  struct Step {
    std::uint32_t slot;
    std::uint32_t kind;
  };

  [[nodiscard]] std::uint32_t kind_of(std::uint32_t from, std::uint32_t to) const;
  [[nodiscard]] double weight_of_trap(std::uint32_t state) const;
  void prefetch(const std::uint32_t* next_states) const;

  Level level_;
  Buffer<Row> rows_;
  Buffer<Step> steps_;
  /// By state, the first of its slots.
  Buffer<std::uint32_t> slots_;
  /// Two slots a live state, which sweeps write in turn.
  Buffer<std::array<double, 2>> chances_;
};

}  // namespace levelsmith
