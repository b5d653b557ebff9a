#include "output/packs/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/number_text.hpp"
#include "output/packs/choose.hpp"
#include "output/packs/lessons.hpp"

namespace levelsmith {

std::vector<std::string> pack_advice(const Pack& pack, const Range<double>& difficulty) {
  constexpr double near_enough = 5;
  std::vector<std::string> lines;
  std::vector<std::string> untaught;
  const std::vector<NewIdea> missing = missing_lessons(pack);
  untaught.reserve(missing.size());
  for (const NewIdea& idea : missing)
    untaught.push_back(fmt::format("{} (level {})", idea.tag, idea.index + 1));
  if (!untaught.empty()) {
    lines.push_back(fmt::format("No lesson comes before {}; `generate --teach TAG` makes lessons.",
                                fmt::join(untaught, ", ")));
  }
  const auto introductions = pack.introductions();
  for (std::size_t i = 0; i < introductions.size(); ++i) {
    const std::vector<std::string> ideas = ideas_in(*pack.levels[i].level.game, introductions[i]);
    if (ideas.size() < 2) continue;
    lines.push_back(
        fmt::format("Level {} brings in several mechanics at once: {}.", i + 1, fmt::join(ideas, ", ")));
  }
  if (const auto twins = find_near_twins(pack.levels); !twins.empty()) {
    lines.push_back(
        fmt::format("{} could not be kept from a near twin, first level {}; more levels would help.",
                    count_text(twins.size(), "level"), twins.front() + 1));
  }
  const auto [easiest, hardest] = std::ranges::minmax_element(pack.levels, {}, difficulty_of);
  if (difficulty.low && difficulty_of(*easiest) > *difficulty.low + near_enough)
    lines.push_back(fmt::format("The pack starts above {:g}; easier levels would help.", *difficulty.low));
  if (difficulty.high && difficulty_of(*hardest) < *difficulty.high - near_enough)
    lines.push_back(fmt::format("The pack ends below {:g}; harder levels would help.", *difficulty.high));
  return lines;
}

}  // namespace levelsmith
