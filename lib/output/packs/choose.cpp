#include "output/packs/choose.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <set>
#include <string>

#include "engine/design/similarity/likeness.hpp"
#include "output/packs/pack.hpp"
#include "output/packs/shortlist.hpp"

namespace levelsmith {

namespace {

// A candidate's cost starts as a seeded number from 0 to 1.
constexpr double cost_of_extra_mechanic = 2;
constexpr double cost_of_hurried_mechanic = 1;
constexpr double reward_for_new_mechanic = 0.6;
constexpr double cost_of_twin = 6;

/// Unrelated levels are about this alike.
constexpr double harmless_likeness = 0.55;
constexpr double twin_likeness = 0.9;

/// How many levels back a player would recall one, and how many candidates are compared with them.
constexpr std::size_t recalled_levels = 40;
constexpr std::size_t compared_candidates = 24;

/// What a player remembers of a level.
struct Impression {
  explicit Impression(const RatedLevel& rated)
      : game(rated.level.game), fingerprint(rated.level.board, rated.rating.answer.moves) {}

  [[nodiscard]] double likeness(const Impression& other) const {
    if (game != other.game) return 0;
    return fingerprint.likeness(other.fingerprint.route, other.fingerprint.layouts[0], harmless_likeness);
  }

  const Game* game;
  Fingerprint fingerprint;
};

class LevelChooser {
 public:
  explicit LevelChooser(std::uint64_t seed) : seed_(seed) {}

  void add_from(Rung rung) {
    std::vector<std::pair<double, const RatedLevel*>> ranked;
    for (const RatedLevel& level : rung) ranked.emplace_back(luck_of(level) + teaching_cost(level), &level);
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), compared_candidates));
    const RatedLevel* best = ranked.front().second;
    double least = std::numeric_limits<double>::infinity();
    for (const auto& [cost, level] : ranked) {
      if (cost >= least) break;
      if (const double total = cost + likeness_cost(*level); total < least) {
        least = total;
        best = level;
      }
    }
    just_taught_ = count_new_mechanics(*best) > 0;
    for (const std::string& mechanic : mechanics_of(*best)) taught_.insert(mechanic);
    chosen_.push_back(*best);
    recalled_.emplace_front(*best);
    if (recalled_.size() > recalled_levels) recalled_.pop_back();
  }

  std::vector<RatedLevel> take() { return std::move(chosen_); }

 private:
  /// The shortlist kept the low lots of the seed itself, so these are drawn afresh.
  [[nodiscard]] double luck_of(const RatedLevel& level) const {
    return static_cast<double>(lot_of(level, ~seed_) >> 11) * 0x1p-53;
  }

  [[nodiscard]] double count_new_mechanics(const RatedLevel& level) const {
    const auto is_new = [&](const std::string& mechanic) { return !taught_.contains(mechanic); };
    return static_cast<double>(std::ranges::count_if(mechanics_of(level), is_new));
  }

  /// Taking a lone new mechanic early leaves fewer to arrive together later.
  [[nodiscard]] double teaching_cost(const RatedLevel& level) const {
    const double count = count_new_mechanics(level);
    if (count == 0) return 0;
    return (just_taught_ ? cost_of_hurried_mechanic : -reward_for_new_mechanic) +
           cost_of_extra_mechanic * (count - 1);
  }

  [[nodiscard]] double likeness_cost(const RatedLevel& level) const {
    const Impression impression(level);
    double worst = 0;
    double back = 0;
    for (const Impression& earlier : recalled_) {
      const double excess = (impression.likeness(earlier) - harmless_likeness) / (1 - harmless_likeness);
      const double freshness = (1 + 1 / ++back) / 2;
      worst = std::max(worst, excess * std::abs(excess) * freshness);
    }
    return cost_of_twin * worst;
  }

  std::uint64_t seed_;
  std::vector<RatedLevel> chosen_;
  /// The latest first.
  std::deque<Impression> recalled_;
  std::set<std::string> taught_;
  /// True at the start too, where the moves themselves are the lesson.
  bool just_taught_ = true;
};

std::vector<Rung> rungs_for(std::span<const RatedLevel> candidates, const PackSpec& spec) {
  if (spec.quotas.empty()) return cut_into_rungs(candidates, spec.count);
  std::vector<Rung> rungs;
  for (const auto& [band, quota] : spec.quotas) {
    const auto in_band = std::ranges::equal_range(candidates, band, {}, band_of_level);
    for (const Rung rung : cut_into_rungs({in_band.begin(), in_band.end()}, quota)) rungs.push_back(rung);
  }
  return rungs;
}

}  // namespace

std::vector<RatedLevel> choose_levels(std::span<const RatedLevel> candidates, const PackSpec& spec) {
  const std::vector<Rung> rungs = rungs_for(candidates, spec);
  LevelChooser chooser(spec.seed);
  for (const std::size_t rung : rung_order(spec.curve, rungs.size())) chooser.add_from(rungs[rung]);
  return chooser.take();
}

std::vector<std::size_t> find_near_twins(std::span<const RatedLevel> levels) {
  std::vector<std::size_t> places;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    if (Impression(levels[i]).likeness(Impression(levels[i - 1])) > twin_likeness) places.push_back(i);
  }
  return places;
}

}  // namespace levelsmith
