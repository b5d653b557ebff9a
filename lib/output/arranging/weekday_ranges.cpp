#include "output/arranging/weekday_ranges.hpp"

#include <algorithm>
#include <ranges>

#include "output/arranging/days.hpp"

namespace levelsmith {

std::vector<Range<double>> weekday_spans(const std::array<std::vector<double>, 7>& difficulties) {
  constexpr std::size_t enough_for_a_span = 3;
  constexpr double room = 3;
  std::vector<Range<double>> spans(difficulties.size());
  for (std::size_t day = 0; day < spans.size(); ++day) {
    std::vector<double> found = difficulties[day];
    const double margin = found.size() < enough_for_a_span ? room : 0;
    if (found.empty()) {
      for (std::size_t other = day; other-- > 0 && found.empty();) {
        if (!difficulties[other].empty()) found.push_back(std::ranges::max(difficulties[other]));
      }
      const auto next = std::find_if_not(difficulties.begin() + day, difficulties.end(), std::ranges::empty);
      if (next != difficulties.end()) found.push_back(std::ranges::min(*next));
      if (found.empty()) return {};
    }
    spans[day] = {std::max(0.0, std::ranges::min(found) - margin),
                  std::min(100.0, std::ranges::max(found) + margin)};
  }
  return spans;
}

std::vector<Range<double>> weekday_ranges_of(const Arrangement& pack) {
  constexpr std::size_t first_days = 28;
  if (!pack.recipe.weekday_ranges.empty() || !pack.is_daily() || !pack.recipe.days.empty())
    return pack.recipe.weekday_ranges;
  std::array<std::vector<double>, 7> difficulties;
  for (const PackPlace& place : pack.places | std::views::take(first_days)) {
    if (can_be_packed(place.rated))
      difficulties[weekday_of(parse_day(place.date))].push_back(difficulty_of(place.rated));
  }
  return weekday_spans(difficulties);
}

}  // namespace levelsmith
