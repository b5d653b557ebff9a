#include <cmath>

#include "engine/design/generate/archive.hpp"
#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {
namespace {

class Climb {
 public:
  Climb(const UnitContext& context, const ClimbLimits& effort) : context_(context), effort_(effort) {}

  std::optional<Candidate> run(Candidate start) {
    child_ = std::move(start);
    consider_child();
    for (; !is_over() && context_.meter.take_candidate(); ++tried_) try_child();
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool is_over() const {
    constexpr int least_tries = 60;
    constexpr int tries_to_settle = 250;
    constexpr double near_enough = 1.5;
    const std::uint64_t work = context_.meter.work();
    const bool is_slow = best_ && context_.fitness.follows_a_model() && work - started_at_ > 3 * effort_.work;
    if (tried_ < least_tries && !is_slow) return false;
    if (!best_) return work - progress_at_ > effort_.patience && tried_ > tries_to_settle;
    const bool has_an_aim = !context_.fitness.follows_a_model() || context_.plan.recipe.lesson.empty();
    return work - started_at_ > effort_.work || (has_an_aim && tried_ > tries_to_settle &&
                                                 std::abs(context_.fitness.shortfall(*best_)) < near_enough);
  }

  void try_child() {
    const Candidate& parent = archive_.pick(context_.random);
    const int roll = context_.random.below(100);
    if (!(roll == 0 ? restart(parent) : context_.mutate(parent.board, child_.board))) return;
    const Screen screen{
        .most_states = std::min(effort_.most_states,
                                std::max(context_.fitness.cheap_states(), 2 * parent.score.metrics.states)),
        .needs_tools = parent.fault != Reason::no_tool,
        .stretches = roll > 92,
        .length = {least_length_after(parent), std::nullopt},
        .parent = &parent};
    if (context_.fitness.score(child_, screen)) consider_child();
    if (child_.fault) context_.meter.reject(*child_.fault);
  }

  bool restart(const Candidate& parent) {
    context_.meter.charge(2 * parent.score.metrics.states);
    std::optional<Board> board;
    if (context_.spec.free.is_whole_board()) {
      board = farthest_restart(context_.rater.solver(), context_.game(), parent.board, context_.budget);
    }
    if (!board || !context_.designer.fits(context_.spec, *board)) {
      context_.meter.reject(Reason::malformed);
      return false;
    }
    child_.board = std::move(*board);
    return true;
  }

  /// Most edits open a shortcut, and the child is not worth scoring if the parent was too easy already.
  [[nodiscard]] int least_length_after(const Candidate& parent) const {
    const Range<int>& wanted = context_.plan.recipe.length;
    const bool is_too_long = wanted.high && parent.score.length > *wanted.high;
    return is_too_long || context_.fitness.shortfall(parent) <= 0 ? 0 : (3 * parent.score.length + 3) / 4;
  }

  void consider_child() {
    constexpr double least_progress = 0.3;
    constexpr double most_behind = 2;
    const auto is_best = [&] { return !child_.fault && (!best_ || child_.fitness >= best_->fitness); };
    // Where the tests are many, they cost more than a board far behind the fittest is worth.
    const bool has_many_tests = context_.spec.has_open_edges || context_.fitness.follows_a_model();
    const bool is_far_behind = has_many_tests && child_.fitness < record_ - most_behind;
    if ((is_far_behind || !archive_.would_take(child_)) && !is_best()) return;
    context_.fitness.examine(child_);
    archive_.offer(child_);
    // To need a rule is mostly luck, and the work of making a good level of it starts only then.
    if (is_best() && !best_ && context_.fitness.follows_a_model()) started_at_ = context_.meter.work();
    if (is_best()) best_ = child_;
    if (child_.fitness < record_ + least_progress) return;
    record_ = child_.fitness;
    progress_at_ = context_.meter.work();
  }

  const UnitContext& context_;
  ClimbLimits effort_;
  Archive archive_;
  Candidate child_;
  std::optional<Candidate> best_;
  int tried_ = 0;
  double record_ = -HUGE_VAL;
  std::uint64_t started_at_ = context_.meter.work();
  std::uint64_t progress_at_ = started_at_;
};

}  // namespace

std::optional<Candidate> climb(const UnitContext& context, Candidate start, const ClimbLimits& effort) {
  return Climb(context, effort).run(std::move(start));
}

}  // namespace levelsmith::generation
