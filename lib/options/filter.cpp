#include "options/filter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/tags.hpp"

namespace levelsmith::options {

Value<const Game*> game_value(Catalog& catalog) {
  const auto known = [&catalog] {
    std::vector<std::pair<std::string, const Game*>> named;
    for (const Game* game : catalog.games()) named.emplace_back(game->name(), game);
    return choice(named, "GAME");
  };
  // The catalog may have grown by the time that the value is read.
  return {known().hint, [known](std::string_view typed) { return known().parse(typed); }};
}

Value<Band> band_value() {
  std::vector<std::pair<std::string, Band>> bands;
  bands.reserve(all_bands.size());
  for (const Band band : all_bands) bands.emplace_back(name_of(band), band);
  return choice(bands, "BAND");
}

Value<std::string> tag_value(Catalog& catalog) {
  return {{"TAG", tags_of(catalog)}, [](std::string_view typed) { return lower_case(trimmed(typed)); }};
}

void require_tags(const std::vector<std::string>& tags, Catalog& catalog) {
  for (const std::string& tag : tags) {
    const std::vector<std::string> known = tags_of(catalog);
    if (std::ranges::count(known, tag) == 0)
      throw InputError(fmt::format("there is no tag '{}'; expected one of {}", tag, fmt::join(known, ", ")));
  }
}

void add_count_options(Usage& usage, std::map<std::string, Range<int>, std::less<>>& counts,
                       Catalog& catalog) {
  for (const Game* game : catalog.games()) {
    for (const auto& [name, help] : game->about().counts) {
      const auto [count, is_new] = counts.try_emplace(std::string(name));
      if (is_new) usage.option("--" + count->first, count->second, count_range(), std::string(help));
    }
  }
}

void add_filter_options(Usage& usage, Filter& filter, Catalog& catalog, Value<Band> band) {
  usage.option("--game", filter.game, game_value(catalog), "Only levels of this game");
  usage.comma_list("--band", filter.bands, std::move(band), "Only levels in any of these bands");
  usage.option("--difficulty", filter.difficulty, number_range(0, 100),
               "Only this difficulty, from 0 to 100");
  usage.option("--length", filter.length, count_range(), "Only levels whose shortest solution is this long");
  usage.option("--branching", filter.branching, number_range(),
               "Only levels with this many safe moves a state");
  usage.option("--size", filter.size, board_size(), "Only boards of this size");
  usage.comma_list("--tag", filter.tags, tag_value(catalog), "Only levels with all of these tags");
  usage.comma_list("--without-tag", filter.without_tags, tag_value(catalog),
                   "Only levels with none of these tags");
  usage.add_check([&filter, &catalog] {
    for (const auto* tags : {&filter.tags, &filter.without_tags}) require_tags(*tags, catalog);
  });
  add_count_options(usage, filter.counts, catalog);
  usage.comma_list("--label", filter.labels, text("WORD"),
                   "Only levels that `mark` gave all of these labels");
  usage.flag("--kept", filter.only_kept, "Only levels that are marked as kept");
  usage.flag("--rejected", filter.rejected, "Only the rejected levels, which are otherwise left out");
  usage.option("--like", filter.like, text("ID"),
               "Only the 50 levels that play most like this one, the nearest first");
}

void add_status_option(Usage& usage, Filter& filter) {
  usage.option("--status", filter.status,
               choice<Status>({{"solved", Status::solved},
                               {"unsolvable", Status::unsolvable},
                               {"over-budget", Status::over_budget}},
                              "STATUS"),
               "Only levels with this status");
}

}  // namespace levelsmith::options
