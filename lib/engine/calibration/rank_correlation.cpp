#include "engine/calibration/rank_correlation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "engine/core/random.hpp"

namespace levelsmith {
namespace {

/// Ranks values that are each counted some number of times, without sorting them again.
class Ranking {
 public:
  explicit Ranking(std::span<const double> values) : values_(values), order_(values.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](std::size_t i) { return values[i]; });
  }

  /// Measured from the middle rank. The counts must add up to the number of values.
  [[nodiscard]] std::vector<double> ranks(const std::vector<int>& counts) const {
    std::vector<double> ranks(order_.size());
    double below = -static_cast<double>(order_.size()) / 2;
    for (std::size_t first = 0, end = 0; first < order_.size(); first = end) {
      double tied = 0;
      for (; end < order_.size() && values_[order_[end]] == values_[order_[first]]; ++end)
        tied += counts[order_[end]];
      for (std::size_t i = first; i < end; ++i) ranks[order_[i]] = below + tied / 2;
      below += tied;
    }
    return ranks;
  }

 private:
  std::span<const double> values_;
  std::vector<std::size_t> order_;
};

double correlate_ranks(const Ranking& first, const Ranking& second, const std::vector<int>& counts) {
  const std::vector<double> x = first.ranks(counts);
  const std::vector<double> y = second.ranks(counts);
  double xy = 0;
  double xx = 0;
  double yy = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    xy += counts[i] * x[i] * y[i];
    xx += counts[i] * x[i] * x[i];
    yy += counts[i] * y[i] * y[i];
  }
  return xx * yy > 0 ? xy / std::sqrt(xx * yy) : 0;
}

}  // namespace

Correlation rank_correlation(std::span<const double> first, std::span<const double> second) {
  constexpr std::size_t resamples = 2000;
  constexpr std::size_t tail = resamples / 40;
  const Ranking x(first);
  const Ranking y(second);
  const auto size = static_cast<int>(first.size());
  Random random(1);
  std::vector<double> found(resamples);
  for (double& value : found) {
    std::vector<int> counts(size);
    for (int i = 0; i < size; ++i) ++counts[random.below(size)];
    value = correlate_ranks(x, y, counts);
  }
  std::ranges::sort(found);
  return {correlate_ranks(x, y, std::vector(size, 1)), found[tail], found[resamples - 1 - tail]};
}

}  // namespace levelsmith
