#include "options/filter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/tags.hpp"
#include "formats/game_files.hpp"

namespace levelsmith::options {

Option& add_game_option(Usage& usage, Catalog& catalog, const Game*& game, std::string help) {
  const auto names = [&catalog] {
    std::vector<std::string> all;
    for (const Game* known : catalog.games()) {
      if (std::ranges::count(all, known->name()) == 0) all.emplace_back(known->name());
    }
    return all;
  };
  const auto named = [&usage, &catalog, names](const std::string& typed, std::string_view caption) {
    if (const Game* known = catalog.find(lower_case(trimmed(typed)))) return known;
    throw InputError(fmt::format("{}expected one of {}{}, not '{}'", caption, fmt::join(names(), ", "),
                                 usage.folder ? ", or the file of a game" : "", typed));
  };
  usage.add_check([&usage, &game, named] {
    if (game == nullptr && usage.given("--game"))
      game = named(usage.find("--game")->given.back(), "--game: ");
  });
  const auto parse = [&usage, &catalog, named](std::string_view typed) -> const Game* {
    const Game* known = catalog.find(lower_case(trimmed(typed)));
    if (std::error_code ignored;
        known == nullptr && usage.folder && std::filesystem::exists(*usage.folder / typed, ignored))
      return &game_from_file(*usage.folder / typed, catalog);
    return usage.find_more_games ? known : named(std::string(typed), "");
  };
  return usage.option("--game", game, Value<const Game*>{{"GAME|FILE", names()}, parse}, std::move(help));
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

void add_floor_plan_options(Usage& usage, FloorPlan& plan) {
  std::vector<std::pair<std::string, WallSymmetry>> kinds;
  for (const WallSymmetry kind : {WallSymmetry::mirror, WallSymmetry::turn, WallSymmetry::any})
    kinds.emplace_back(name_of(kind), kind);
  usage.option("--symmetry", plan.symmetry, choice(kinds),
               "Walls that are the same in a mirror, after a half turn, or either");
  usage.option("--floor", plan.floor, count_range(), "How many cells can be walked on");
}

void add_filter_options(Usage& usage, Filter& filter, Catalog& catalog, Value<Band> band) {
  add_game_option(usage, catalog, filter.game, "Only levels of this game");
  usage.comma_list("--band", filter.bands, std::move(band), "Only levels in any of these bands");
  usage.option("--difficulty", filter.difficulty, number_range(0, 100),
               "Only this difficulty, from 0 to 100");
  usage.option("--length", filter.length, count_range(), "Only levels whose shortest solution is this long");
  usage.option("--branching", filter.branching, number_range(),
               "Only levels with this many safe moves a state");
  usage.option("--counter-moves", filter.counter_moves, count_range(),
               "Only levels whose likeliest win has this many moves that look like a step back");
  usage.option("--size", filter.size, board_size(), "Only boards of this size");
  usage.comma_list("--tag", filter.tags, tag_value(catalog), "Only levels with all of these tags");
  usage.comma_list("--without-tag", filter.without_tags, tag_value(catalog),
                   "Only levels with none of these tags");
  usage.add_check([&filter, &catalog] {
    for (const auto* tags : {&filter.tags, &filter.without_tags}) require_tags(*tags, catalog);
  });
  add_count_options(usage, filter.counts, catalog);
  add_floor_plan_options(usage, filter.floor_plan);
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
                               {"solvable", Status::solvable},
                               {"unsolvable", Status::unsolvable},
                               {"over-budget", Status::over_budget}},
                              "STATUS"),
               "Only levels with this status");
}

}  // namespace levelsmith::options
