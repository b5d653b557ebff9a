#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/buffer.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "engine/graph/state_graph.hpp"
#include "engine/rating/evidence.hpp"
#include "engine/rating/wave_queue.hpp"

namespace levelsmith {

/// The model of a careful player, who sees a few moves ahead, is drawn toward the goal, and undoes or
/// restarts at will.
///
/// Nothing is sampled. Two searches of the state graph give the player's results outright: one for the route
/// that takes the least insight, of whatever length, and one for the trial and error before a first win.
/// The player keeps buffers from graph to graph.
class Planner {
 public:
  /// A dead state is a trap if this many more moves can be played from it; otherwise the player sees through
  /// it.
  static constexpr int trap_depth = 4;

  /// What a route has asked of the player so far.
  struct Tally {
    /// In 64ths of a bit. Each move and each switch adds a little, so that of two easy routes the plainer
    /// is taken.
    std::uint32_t cost = 0;
    std::uint32_t moves = 0;
    /// The next moves that would be no switch.
    std::uint32_t onward = 0;
    /// Moves made with a trap beside them.
    std::uint16_t traps = 0;
    /// Runs of moves away from the goal.
    std::uint16_t counter_moves = 0;
    std::uint16_t switches = 0;
    /// The last move went away from the goal, which then tempts no more until the run ends.
    bool is_defying = false;

    /// The information that it takes to pick the route's moves from among their rivals.
    [[nodiscard]] double bits() const {
      return static_cast<double>(cost - moves - cost_per_switch * switches) / cost_per_bit;
    }
  };

  /// The graph must hold a win. `looks` are by state, as an evaluator gives them.
  Evidence play(const StateGraph& graph, const GraphAnalysis& analysis, const Evaluator& evaluator,
                std::span<const std::uint32_t> looks, int look_ahead);

 private:
  static constexpr int cost_per_bit = 64;
  static constexpr std::uint32_t cost_per_switch = 16;

  [[nodiscard]] bool is_dead(std::uint32_t state) const {
    return analysis_->moves_to_win(state) == GraphAnalysis::dead;
  }
  [[nodiscard]] StateKey key_of(std::uint32_t state) const {
    return {first_key_.data() + state * first_key_.size(), first_key_.size()};
  }
  [[nodiscard]] std::uint32_t onward_moves(std::uint32_t from, int move, std::uint32_t to) const {
    return has_switches_ ? evaluator_->onward_moves(key_of(from), move, key_of(to)) : ~0U;
  }
  bool lasts(std::uint32_t dead_state, int moves) {
    return moves <= lifespans_[dead_state].at_least || search_lifespan(dead_state, moves);
  }
  bool search_lifespan(std::uint32_t dead_state, int moves);
  void look_one_move_further();
  /// Returns its tally with the winning move.
  Tally find_easiest_route();
  /// The positions tried without getting anywhere, when the best-looking one is always tried next. Many that
  /// look alike teach the same lesson, so n of them count as the square root of n.
  double count_wasted_tries();
  /// Hands `take` each move out of a state that may be on an easiest route, with its end and its tally.
  template <class Take>
  void extend_routes(std::uint32_t state, const Take& take);
  void offer(std::uint32_t from, int move, std::uint32_t to, Tally tally);

  /// What is known of how many moves can be played from a dead state.
  struct Lifespan {
    std::uint8_t at_least = 0;
    std::uint8_t at_most = trap_depth;
  };

  const StateGraph* graph_ = nullptr;
  const GraphAnalysis* analysis_ = nullptr;
  const Evaluator* evaluator_ = nullptr;
  StateKey first_key_;
  bool has_switches_ = false;
  /// The look of a state from which no move can be seen, and worse than any other.
  std::uint32_t worst_look_ = 0;

  Buffer<std::uint32_t> looks_;
  /// Holds looks in the making.
  Buffer<std::uint32_t> spare_;
  Buffer<Lifespan> lifespans_;
  Buffer<Tally> tallies_;
  Buffer<bool> tried_;
  WaveQueue queue_;
};

}  // namespace levelsmith
