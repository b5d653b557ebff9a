#include "games/sokoban/solver/attempt.hpp"

namespace levelsmith::sokoban_solver {

Attempt::Attempt(const Approach& near, const Approach& far, Help help, FeatureSearch::Style style,
                 std::uint64_t seed)
    : near_(near),
      help_(help),
      style_(style),
      helper_(far.maze, far.hotspots,
              help == Help::meeting ? guide_to_targets(far.maze)
                                    : guide_to_sinks(far.maze, help == Help::exact_order, Random(seed)),
              style) {
  if (help == Help::meeting) main_.emplace(near.maze, near.hotspots, guide_to_targets(near.maze), style);
}

Status Attempt::run_one(FeatureSearch& search, const FeatureSearch* other, std::uint64_t work,
                        const Budget& budget) {
  const FeatureSearch::End end = search.run(work, budget, other);
  if (end == FeatureSearch::End::unfinished) return Status::over_budget;
  if (end == FeatureSearch::End::exhausted) return Status::unsolvable;
  solution_ = search.solution(other);
  return Status::solvable;
}

Status Attempt::run(std::uint64_t work, const Budget& budget) {
  if (help_ == Help::meeting) {
    const Status status = run_one(helper_, &*main_, work / 2, budget);
    return status != Status::over_budget ? status : run_one(*main_, &helper_, work / 2, budget);
  }
  if (!helper_.is_over()) helper_.run(work /= 2, budget);
  if (!main_ || helper_.left_to_do() < order_left_) {
    order_left_ = helper_.left_to_do();
    past_states_ += main_ ? main_->states() : 0;
    main_.emplace(near_.maze, near_.hotspots, guide_by_order(near_.maze, helper_.packing_order()), style_);
  }
  return run_one(*main_, nullptr, work, budget);
}

}  // namespace levelsmith::sokoban_solver
