#include "engine/calibration/weight_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "engine/rating/model.hpp"

namespace levelsmith {
namespace {

constexpr std::size_t folds = 10;

std::vector<Observation> without_fold(std::span<const Observation> observations, std::size_t fold) {
  std::vector<Observation> rest;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    if (i % folds != fold) rest.push_back(observations[i]);
  }
  return rest;
}

/// A least-squares problem, as the means and covariances that it rests on.
class Regression {
 public:
  explicit Regression(std::span<const Observation> observations) {
    const auto count = static_cast<double>(observations.size());
    for (const Observation& seen : observations) {
      mean_hardship_ += seen.hardship / count;
      for (const Factor factor : all_factors) means_[factor] += seen.sizes[factor] / count;
    }
    for (const Observation& seen : observations) {
      for (const Factor factor : all_factors) {
        const double offset = (seen.sizes[factor] - means_[factor]) / count;
        with_hardship_[factor] += offset * (seen.hardship - mean_hardship_);
        for (const Factor other : all_factors) {
          covariances_[static_cast<int>(factor)][other] += offset * (seen.sizes[other] - means_[other]);
        }
      }
    }
  }

  /// Ridge regression toward the best multiple of the prior, by coordinate descent, which keeps each weight
  /// from going negative.
  [[nodiscard]] PerFactor solve(const PerFactor& prior, double stiffness) const {
    constexpr int most_sweeps = 5000;
    const PerFactor centre = best_multiple_of(prior);
    PerFactor weights = centre;
    double change = 1;
    for (int sweep = 0; sweep < most_sweeps && change > 1e-8 * std::ranges::max(weights.values); ++sweep) {
      change = 0;
      for (const Factor factor : all_factors) {
        if (!varies(factor)) continue;
        const double variance = covariances_with(factor)[factor];
        const double slope =
            (with_hardship_[factor] - total_points(covariances_with(factor), weights)) / variance +
            stiffness * (centre[factor] - weights[factor]);
        const double weight = std::max(0.0, weights[factor] + slope / (1 + stiffness));
        change = std::max(change, std::abs(weight - weights[factor]));
        weights[factor] = weight;
      }
    }
    return weights;
  }

  [[nodiscard]] bool varies(Factor factor) const { return covariances_with(factor)[factor] > 1e-9; }

  [[nodiscard]] double mean_points(const PerFactor& weights) const { return total_points(means_, weights); }

  [[nodiscard]] double error_on(const Observation& seen, const PerFactor& weights) const {
    return seen.hardship - mean_hardship_ - total_points(seen.sizes, weights) + mean_points(weights);
  }

 private:
  [[nodiscard]] const PerFactor& covariances_with(Factor factor) const {
    return covariances_[static_cast<int>(factor)];
  }

  [[nodiscard]] PerFactor best_multiple_of(PerFactor weights) const {
    double variance = 0;
    for (const Factor factor : all_factors)
      variance += weights[factor] * total_points(covariances_with(factor), weights);
    const double multiple =
        variance > 0 ? std::max(0.0, total_points(with_hardship_, weights) / variance) : 0;
    for (double& weight : weights.values) weight *= multiple;
    return weights;
  }

  PerFactor means_;
  double mean_hardship_ = 0;
  PerFactor with_hardship_;
  std::array<PerFactor, all_factors.size()> covariances_;
};

/// The one that best predicts levels which the fit has not seen.
double choose_stiffness(std::span<const Observation> observations, const PerFactor& prior) {
  constexpr std::array stiffnesses{100.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.0001};
  std::array<double, stiffnesses.size()> errors{};
  for (std::size_t fold = 0; fold < folds; ++fold) {
    const Regression regression(without_fold(observations, fold));
    for (std::size_t choice = 0; choice < stiffnesses.size(); ++choice) {
      const PerFactor weights = regression.solve(prior, stiffnesses[choice]);
      for (std::size_t i = fold; i < observations.size(); i += folds) {
        const double error = regression.error_on(observations[i], weights);
        errors[choice] += error * error;
      }
    }
  }
  return stiffnesses[std::ranges::min_element(errors) - errors.begin()];
}

}  // namespace

PerFactor fit_weights(std::span<const Observation> observations, const PerFactor& prior) {
  const Regression regression(observations);
  PerFactor weights = regression.solve(prior, choose_stiffness(observations, prior));
  PerFactor tested_prior = prior;
  for (const Factor factor : all_factors) {
    if (!regression.varies(factor)) weights[factor] = tested_prior[factor] = 0;
  }
  if (regression.mean_points(weights) <= 0) return prior;
  const double scale = regression.mean_points(tested_prior) / regression.mean_points(weights);
  for (const Factor factor : all_factors) {
    weights[factor] = regression.varies(factor) ? scale * weights[factor] : prior[factor];
  }
  return weights;
}

std::vector<double> held_out_points(std::span<const Observation> observations, const PerFactor& prior) {
  std::set<std::string> collections;
  for (const Observation& seen : observations) collections.insert(seen.collection);
  const auto fold_of = [&](std::size_t i) {
    return collections.size() < 3 ? std::to_string(i % folds) : observations[i].collection;
  };
  std::map<std::string, PerFactor> weights;
  std::vector<double> points;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    const auto [fitted, is_new] = weights.try_emplace(fold_of(i), prior);
    if (is_new) {
      std::vector<Observation> rest;
      for (std::size_t other = 0; other < observations.size(); ++other) {
        if (fold_of(other) != fitted->first) rest.push_back(observations[other]);
      }
      if (rest.size() >= folds) fitted->second = fit_weights(rest, prior);
    }
    points.push_back(total_points(observations[i].sizes, fitted->second));
  }
  return points;
}

}  // namespace levelsmith
