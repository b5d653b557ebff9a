#include "generate/climb.hpp"

#include <cmath>

#include "generate/archive.hpp"
#include "generate/restart.hpp"

namespace levelsmith::generation {
namespace {

class Climb {
 public:
  Climb(const Workshop& shop, const Stamina& stamina) : shop_(shop), stamina_(stamina) {}

  std::optional<Specimen> run(const Board& start) {
    child_.board = start;
    if (!shop_.judge.score(child_)) return std::nullopt;
    consider_child();
    for (; !is_over() && shop_.meter.take_candidate(); ++tried_) try_child();
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool is_over() const {
    constexpr int least_tries = 60;
    constexpr int tries_to_settle = 250;
    constexpr double near_enough = 1.5;
    if (tried_ < least_tries) return false;
    const std::uint64_t work = shop_.meter.work();
    if (!best_) return work - progress_at_ > stamina_.patience && tried_ > tries_to_settle;
    return work - started_at_ > stamina_.work ||
           (tried_ > tries_to_settle && std::abs(shop_.judge.shortfall(*best_)) < near_enough);
  }

  void try_child() {
    const Specimen& parent = archive_.pick(shop_.random);
    const int roll = shop_.random.below(100);
    if (!(roll == 0 ? restart(parent) : shop_.mutate(parent.board, child_.board))) return;
    Judge& judge = shop_.judge;
    const std::optional<int> length =
        roll > 92 ? judge.stretched_length_of(child_.board) : judge.length_of(child_.board);
    if (length && is_collapse(parent, *length)) {
      shop_.meter.reject(Reason::length);
    } else if (!length || !judge.score(child_)) {
      shop_.meter.reject(judge.failure());
    } else {
      consider_child();
      if (child_.fault) shop_.meter.reject(*child_.fault);
    }
  }

  bool restart(const Specimen& parent) {
    shop_.meter.charge(2 * parent.score.metrics.states);
    std::optional<Board> board;
    if (shop_.brief.free.is_whole_board()) {
      board = farthest_restart(shop_.rater.solver(), shop_.game(), parent.board, shop_.plan.budget);
    }
    if (!board || !shop_.designer.fits(shop_.brief, *board)) {
      shop_.meter.reject(Reason::malformed);
      return false;
    }
    child_.board = std::move(*board);
    return true;
  }

  /// Most edits open a shortcut, and the child is not worth scoring if the parent was too easy already.
  [[nodiscard]] bool is_collapse(const Specimen& parent, int length) const {
    const Range<int>& wanted = shop_.plan.recipe.length;
    if (wanted.high && parent.score.length > *wanted.high) return false;
    return shop_.judge.shortfall(parent) > 0 && 4 * length < 3 * parent.score.length;
  }

  void consider_child() {
    constexpr double least_progress = 0.3;
    const auto is_best = [&] { return !child_.fault && (!best_ || child_.fitness >= best_->fitness); };
    if (!archive_.would_take(child_) && !is_best()) return;
    shop_.judge.examine(child_);
    archive_.offer(child_);
    if (is_best()) best_ = child_;
    if (child_.fitness < record_ + least_progress) return;
    record_ = child_.fitness;
    progress_at_ = shop_.meter.work();
  }

  const Workshop& shop_;
  Stamina stamina_;
  Archive archive_;
  Specimen child_;
  std::optional<Specimen> best_;
  int tried_ = 0;
  double record_ = -HUGE_VAL;
  std::uint64_t started_at_ = shop_.meter.work();
  std::uint64_t progress_at_ = started_at_;
};

}  // namespace

std::optional<Specimen> climb(const Workshop& shop, const Board& start, const Stamina& stamina) {
  return Climb(shop, stamina).run(start);
}

}  // namespace levelsmith::generation
