#include "output/packs/curve.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "output/packs/pack.hpp"

namespace levelsmith {

namespace {

constexpr std::size_t choices_per_rung = 3;
constexpr std::size_t sawtooth_period = 5;

int whole_difficulty(const RatedLevel& level) {
  return static_cast<int>(difficulty_of(level));
}

/// Running totals of weights under which a crowded difficulty counts no more than the pack has use for.
std::vector<double> evened_weights(std::span<const RatedLevel> levels, std::size_t count) {
  std::map<int, std::size_t> crowds;
  for (const RatedLevel& level : levels) ++crowds[whole_difficulty(level)];
  const auto total_under = [&](std::size_t cap) {
    std::size_t total = 0;
    for (const auto& [difficulty, crowd] : crowds) total += std::min(crowd, cap);
    return total;
  };
  std::size_t cap = choices_per_rung;
  while (total_under(cap) < std::min(levels.size(), choices_per_rung * count)) ++cap;

  std::vector<double> totals;
  totals.reserve(levels.size());
  double total = 0;
  for (const RatedLevel& level : levels) {
    total += std::min(1.0, static_cast<double>(cap) / static_cast<double>(crowds[whole_difficulty(level)]));
    totals.push_back(total);
  }
  return totals;
}

}  // namespace

std::vector<Rung> cut_into_rungs(std::span<const RatedLevel> levels, std::size_t count) {
  count = std::min(count, levels.size());
  const std::vector<double> totals = evened_weights(levels, count);
  std::vector<Rung> rungs;
  std::size_t begin = 0;
  for (std::size_t rung = 1; rung <= count; ++rung) {
    const double share = totals.back() * static_cast<double>(rung) / static_cast<double>(count);
    const auto even_end = static_cast<std::size_t>(std::ranges::upper_bound(totals, share) - totals.begin());
    const std::size_t end =
        rung == count ? levels.size() : std::clamp(even_end, begin + 1, levels.size() - (count - rung));
    rungs.push_back(levels.subspan(begin, end - begin));
    begin = end;
  }
  return rungs;
}

std::vector<std::size_t> rung_order(Curve curve, std::size_t count) {
  // A breather falls back by a quarter of the pack, or two thirds of the way to its start if that is less.
  const double fall = std::max(3.5, static_cast<double>(count) / 4);
  const auto height = [&](std::size_t place) {
    const bool is_breather =
        curve == Curve::sawtooth && (place + 1) % sawtooth_period == 0 && place + 1 < count;
    const auto on_climb = static_cast<double>(place);
    return is_breather ? std::max(on_climb - fall, on_climb / 3) : on_climb;
  };
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, {}, [&](std::size_t place) { return std::pair(height(place), place); });
  std::vector<std::size_t> order(count);
  for (std::size_t rung = 0; rung < count; ++rung) order[places[rung]] = rung;
  return order;
}

}  // namespace levelsmith
