#include "engine/design/similarity/play_likeness.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace levelsmith {
namespace {

/// The share of both lists that lies in their longest common subsequence.
template <class T>
double common_share(const std::vector<T>& a, const std::vector<T>& b) {
  if (a.empty() && b.empty()) return 1;
  std::vector<int> row(b.size() + 1);
  for (const T& item : a) {
    int diagonal = 0;
    for (std::size_t j = 1; j < row.size(); ++j)
      diagonal = std::exchange(row[j], item == b[j - 1] ? diagonal + 1 : std::max(row[j], row[j - 1]));
  }
  return 2.0 * row.back() / static_cast<double>(a.size() + b.size());
}

}  // namespace

PlayProfile::PlayProfile(const RatedLevel& rated)
    : game_(rated.level.game),
      fingerprint_(*game_, rated.level.board, rated.rating.answer.moves),
      events_(idea_of(*game_, rated.level.board, rated.rating.answer.moves)),
      tags_(rated.rating.tags),
      length_(rated.rating.answer.length),
      difficulty_(rated.rating.difficulty.value_or(0)) {
  events_.resize(std::min<std::size_t>(events_.size(), Route::most_moves));
}

double PlayProfile::surface_likeness(const PlayProfile& other, double floor) const {
  if (game_ != other.game_) return 0;
  return fingerprint_.likeness(other.fingerprint_.route, other.fingerprint_.layouts[0], floor);
}

double PlayProfile::event_likeness(const PlayProfile& other) const {
  return game_ == other.game_ ? common_share(events_, other.events_) : 0;
}

double PlayProfile::likeness(const PlayProfile& other) const {
  if (game_ != other.game_) return 0;
  const double lengths = (1.0 + std::min(length_, other.length_)) / (1.0 + std::max(length_, other.length_));
  const double difficulties = std::max(0.0, 1 - std::abs(difficulty_ - other.difficulty_) / (2 * band_width));
  return 0.3 * event_likeness(other) + 0.3 * surface_likeness(other) +
         0.2 * common_share(tags_, other.tags_) + 0.1 * lengths + 0.1 * difficulties;
}

}  // namespace levelsmith
