#include "engine/design/generate/unit_context.hpp"
#include "engine/graph/state_graph.hpp"

namespace levelsmith::generation {
namespace {

class Drift {
 public:
  Drift(const UnitContext& context, Board& board, const ClimbLimits& effort)
      : context_(context), board_(board), effort_(effort), started_at_(context.meter.work()) {}

  bool run() {
    const Answer answer = context_.fitness.solve(board_);
    if (answer.status != Status::solved) {
      context_.meter.reject(failure_of(answer.status));
      return false;
    }
    length_ = answer.length;
    enough_ = context_.plan.recipe.length.low.value_or(3 * length_ / 4);
    context_.fitness.strip_padding(board_, length_, answer.reached.states);
    if (!shrink(std::max(context_.fitness.cheap_states(), 4 * answer.reached.states))) return false;
    wander();
    return true;
  }

 private:
  /// However slow the game, each stage is worth some tries.
  bool may_try() {
    constexpr int least_tries = 300;
    return (++tries_ < least_tries || context_.meter.work() - started_at_ < effort_.patience) &&
           context_.meter.take_candidate();
  }

  /// The length of an edit of the board, or 0.
  int try_edit(std::uint64_t most_states) {
    if (!context_.mutate(board_, child_)) return 0;
    const Answer answer = context_.fitness.solve(child_, most_states);
    context_.meter.reject(answer.status == Status::solved ? Reason::length : failure_of(answer.status));
    return answer.length;
  }

  /// Until the board is small enough to rate, takes the edits after which as many states reach as deep.
  bool shrink(std::uint64_t most_states) {
    const StateGraph* graph = &context_.fitness.explore(board_, most_states);
    for (std::size_t depth = graph->layer_starts.size(); !graph->is_complete();) {
      if (!may_try()) return false;
      most_states += most_states / 64;
      const int length = try_edit(most_states);
      if (length == 0 || length < std::min(enough_, length_ - 2)) continue;
      graph = &context_.fitness.explore(child_, most_states);
      if (!graph->is_complete() && graph->layer_starts.size() < depth) continue;
      depth = graph->layer_starts.size();
      length_ = length;
      std::swap(board_, child_);
    }
    states_ = graph->state_count;
    return true;
  }

  /// In moves.
  [[nodiscard]] double worth_of(const Board& board, int length, int staleness) const {
    constexpr double cost_of_clutter = 0.1;
    return std::min(length, enough_) - staleness - cost_of_clutter * context_.designer.clutter(board);
  }

  /// Anneals toward a board that is new, long enough, tidy and quick to search.
  void wander() {
    constexpr int usual_edits = 25;
    constexpr std::uint64_t usual_work = 300'000;
    const double heat = context_.designer.annealing_heat() * (enough_ + 10);
    int staleness = context_.designer.staleness(board_, length_);
    double worth = worth_of(board_, length_, staleness);
    tries_ = 0;
    for (int edits = 0; may_try();) {
      const std::uint64_t cheap = std::max(context_.fitness.cheap_states(), states_);
      const int length = try_edit(2 * cheap);
      if (length == 0) continue;
      const int new_staleness = context_.designer.staleness(child_, length);
      const double new_worth = worth_of(child_, length, new_staleness);
      const double slack = new_worth - worth + heat * draw_leniency(context_.random);
      if (slack < 0) continue;
      const auto allowed = static_cast<std::uint64_t>(static_cast<double>(cheap) * (1 + slack / 4));
      const StateGraph& graph =
          context_.fitness.explore(child_, std::max(cheap, std::min(allowed, effort_.most_states)));
      if (!graph.is_complete()) continue;
      states_ = graph.state_count;
      worth = new_worth;
      staleness = new_staleness;
      std::swap(board_, child_);
      const bool is_far = ++edits >= usual_edits || context_.meter.work() - started_at_ > usual_work;
      if (is_far && staleness == 0 && length >= enough_) return;
    }
  }

  const UnitContext& context_;
  Board& board_;
  Board child_;
  ClimbLimits effort_;
  std::uint64_t started_at_;
  int tries_ = 0;
  int length_ = 0;
  int enough_ = 0;
  std::uint64_t states_ = 0;
};

}  // namespace

bool drift(const UnitContext& context, Board& board, const ClimbLimits& effort) {
  return Drift(context, board, effort).run();
}

}  // namespace levelsmith::generation
