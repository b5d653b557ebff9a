#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/design/generate/fitness.hpp"

namespace levelsmith::generation {

/// The fittest board of each kind, by length, branching and number of pieces. Keeping boards that are worse
/// but different lets a search leave a dead end by another way.
class Archive {
 public:
  /// Equals take over, so that the search drifts.
  [[nodiscard]] bool would_take(const Candidate& candidate) const {
    const auto held = std::ranges::find(elites_, niche_of(candidate), &Elite::niche);
    return held == elites_.end() || candidate.fitness >= held->candidate.fitness;
  }

  void offer(const Candidate& candidate) {
    if (!would_take(candidate)) return;
    const int niche = niche_of(candidate);
    auto held = std::ranges::find(elites_, niche, &Elite::niche);
    if (held == elites_.end()) held = elites_.emplace(held, niche);
    held->candidate = candidate;
    const auto is_fitter = [&](const Elite& elite) { return elite.candidate.fitness > candidate.fitness; };
    std::rotate(std::find_if_not(elites_.begin(), held, is_fitter), held, held + 1);
  }

  /// Mostly one of the fittest few.
  const Candidate& pick(Random& random) const {
    const double rank = random.fraction();
    const double skewed = rank * rank * rank * rank * rank * rank;
    return elites_[static_cast<std::size_t>(skewed *
                                            static_cast<double>(std::min(elites_.size(), most_picked)))]
        .candidate;
  }

 private:
  static constexpr std::size_t most_picked = 24;

  struct Elite {
    explicit Elite(int kind) : niche(kind) {}

    int niche;
    Candidate candidate;
  };

  static int niche_of(const Candidate& candidate) {
    // Four steps to each doubling of the length.
    const auto length = static_cast<unsigned>(candidate.score.length);
    const int coarseness = std::max(0, static_cast<int>(std::bit_width(length)) - 3);
    const int length_step = 4 * coarseness + static_cast<int>(length >> coarseness);
    const auto branching_step = static_cast<int>(5 * candidate.score.metrics.branching());
    return (length_step * 256 + branching_step) * 256 + candidate.pieces;
  }

  /// The fittest first.
  std::vector<Elite> elites_;
};

}  // namespace levelsmith::generation
