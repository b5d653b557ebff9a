#pragma once

#include <optional>
#include <span>

namespace levelsmith {

struct Correlation {
  double value = 0;
  /// A 95% interval, from resampling the pairs.
  double low = 0;
  double high = 0;
  /// The mean over the larger collections, each taken alone and weighted by its size, if there are any.
  std::optional<double> within;
};

/// Spearman's, with ties sharing their mean rank; 0 if either side never varies. It is seeded, so the same
/// pairs give the same interval.
Correlation rank_correlation(std::span<const double> first, std::span<const double> second);

}  // namespace levelsmith
