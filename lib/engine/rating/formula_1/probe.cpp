#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <map>
#include <unordered_set>
#include <vector>

#include "engine/game/inspector.hpp"
#include "engine/rating/formula_1/formula_1.hpp"
#include "engine/rating/logarithm.hpp"

namespace levelsmith::formula_1 {
namespace {

class Probe {
 public:
  Probe(const Game& game, const Board& board, const Evaluator& evaluator)
      : playthrough_(game.play(board)),
        evaluator_(evaluator),
        controls_(static_cast<int>(game.about().controls.size())) {
    for (const Element& actor : game.inspector().actors(board)) actors_.push_back(actor.id);
  }

  double run(std::uint64_t most_states, const Budget& budget) {
    constexpr std::uint64_t bytes_beside_a_key = 96;
    const std::uint64_t bytes_per_state = bytes_beside_a_key + 8 * playthrough_->state_key().size();
    most_states_ = std::min(most_states, budget.max_memory / 4 / bytes_per_state);
    note_position();
    double wasted_tries = 0;
    bool won = false;
    std::uint32_t record = ~0U;
    // Whole waves are played, so that a board and its mirror image stop at the same point.
    while (!won && !waiting_.empty() && seen_.size() <= most_states_ && !budget.stopped()) {
      const auto wave = waiting_.extract(waiting_.begin());
      wasted_tries += wave.key() >= record ? std::sqrt(wave.mapped().size()) : 0;
      record = std::min(record, wave.key());
      won = std::ranges::any_of(wave.mapped(), [&](const Key* state) { return try_moves(*state); });
    }
    return wasted_tries;
  }

 private:
  using Key = std::vector<std::uint64_t>;

  /// Whether one of them wins.
  bool try_moves(const Key& state) {
    playthrough_->jump_to(state);
    for (const int actor : actors_) {
      for (int control = 0; control < controls_; ++control) {
        const Outcome outcome = playthrough_->play({actor, control}).outcome;
        if (outcome == Outcome::won) return true;
        if (outcome != Outcome::playing) continue;
        note_position();
        playthrough_->jump_to(state);
      }
    }
    return false;
  }

  void note_position() {
    if (seen_.size() > most_states_) return;
    const auto [key, is_new] = seen_.insert(playthrough_->state_key());
    if (!is_new) return;
    std::uint32_t look = 0;
    evaluator_.evaluate(key->data(), key->size(), {&look, 1});
    waiting_[look].push_back(&*key);
  }

  std::unique_ptr<Playthrough> playthrough_;
  const Evaluator& evaluator_;
  int controls_;
  std::vector<int> actors_;
  std::uint64_t most_states_ = 0;
  std::unordered_set<Key, boost::hash<Key>> seen_;
  /// By their look.
  std::map<std::uint32_t, std::vector<const Key*>> waiting_;
};

}  // namespace

PerFactor guess_factors(const Game& game, const Board& board, const LevelAnalysis& level,
                        const Budget& budget) {
  constexpr std::uint64_t most_probed = 100'000;
  const Evaluator& evaluator = *level.evaluator;
  // The probe plays single moves, whose positions an evaluator of decisions cannot read.
  const double tries =
      level.has_decisions
          ? static_cast<double>(level.metrics.states)
          : Probe(game, board, evaluator).run(std::min(budget.max_states, most_probed), budget);
  const double doublings = portable_log2(1 + tries / 16);
  const double bits = doublings * doublings / 4;
  const int least = level.answer.status == Status::solved ? 0 : evaluator.walk() + static_cast<int>(2 * bits);
  const Evidence guess{level.metrics.branching(),
                       tries,
                       bits,
                       0.35 * bits,
                       0.5 * bits,
                       evaluator.has_switches() ? 0.7 * bits : 0};
  return factors_of(guess, std::max(level.answer.reached.lower_bound, least), evaluator.walk());
}

}  // namespace levelsmith::formula_1
