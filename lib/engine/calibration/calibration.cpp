#include "engine/calibration/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "engine/rating/model.hpp"

namespace levelsmith {
namespace {

struct RunningMean {
  double sum = 0;
  double count = 0;

  void add(double value, double weight) {
    sum += weight * value;
    count += weight;
  }
  [[nodiscard]] double value() const { return count > 0 ? sum / count : 0; }
};

Correlation correlate(std::span<const Observation> observations, std::span<const double> values) {
  constexpr std::size_t least_collection = 10;
  std::vector<double> hardships;
  std::map<std::string, std::array<std::vector<double>, 2>> collections;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    auto& [own_values, own_hardships] = collections[observations[i].collection];
    own_values.push_back(values[i]);
    own_hardships.push_back(hardships.emplace_back(observations[i].hardship));
  }
  Correlation correlation = rank_correlation(values, hardships);
  RunningMean within;
  for (const auto& [name, pairs] : collections) {
    if (!name.empty() && pairs[0].size() >= least_collection)
      within.add(rank_correlation(pairs[0], pairs[1]).value, static_cast<double>(pairs[0].size()));
  }
  if (within.count > 0) correlation.within = within.value();
  return correlation;
}

}  // namespace

/// A trial is taken as its level's hardship plus its player's slowness, and each is averaged in turn.
std::vector<double> hardship_by_level(std::span<const Trial> trials, std::size_t levels) {
  constexpr int rounds = 100;
  RunningMean overall;
  std::size_t players = 0;
  for (const Trial& trial : trials) {
    overall.add(trial.hardship, trial.plays);
    players = std::max(players, trial.player + 1);
  }
  std::vector<double> hardships(levels, overall.value());
  std::vector<double> slowness(players);
  // A trial that was cut short counts double, but never makes a level seem easier.
  const auto full_cost = [&](const Trial& trial) {
    return trial.is_cut_short ? std::max(trial.hardship + 1, hardships[trial.level] + slowness[trial.player])
                              : trial.hardship;
  };
  for (int round = 0; round < rounds; ++round) {
    std::vector<RunningMean> by_level(levels);
    for (const Trial& trial : trials)
      by_level[trial.level].add(full_cost(trial) - slowness[trial.player], trial.plays);
    std::ranges::transform(by_level, hardships.begin(), &RunningMean::value);
    // One imagined typical trial keeps a player with few from explaining them all away.
    std::vector<RunningMean> by_player(players, {.count = 1});
    for (const Trial& trial : trials)
      by_player[trial.player].add(full_cost(trial) - hardships[trial.level], trial.plays);
    std::ranges::transform(by_player, slowness.begin(), &RunningMean::value);
  }
  // Levels with the same results must tie, whatever the rounding on the way.
  for (double& hardship : hardships) hardship = std::round(hardship * 1e9) / 1e9;
  return hardships;
}

Calibration calibrate(std::span<const Observation> observations, const PerFactor& built_in_weights) {
  if (observations.size() < Calibration::fewest_levels) return {};
  std::vector<double> built_in_points;
  std::vector<double> lengths;
  for (const Observation& seen : observations) {
    built_in_points.push_back(total_points(seen.sizes, built_in_weights));
    lengths.push_back(seen.length);
  }
  Calibration result{.weights = fit_weights(observations, built_in_weights),
                     .fitted = correlate(observations, held_out_points(observations, built_in_weights)),
                     .built_in = correlate(observations, built_in_points),
                     .length = correlate(observations, lengths)};
  // By chance alone, n ranks correlate with a standard deviation of 1 / sqrt(n - 1).
  constexpr double deviations = 2.5;
  const double by_chance = deviations / std::sqrt(static_cast<double>(observations.size() - 1));
  result.conclusion = result.fitted.value > by_chance && result.fitted.low > 0
                          ? Calibration::Conclusion::fitted
                          : Calibration::Conclusion::nothing_found;
  return result;
}

}  // namespace levelsmith
