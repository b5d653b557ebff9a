#include "cli/pack/recipe_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/arguments/parser.hpp"
#include "cli/pack/recipe_theme.hpp"
#include "output/arranging/days.hpp"

namespace levelsmith::cli {
namespace {

constexpr std::size_t usual_world_size = 10;

RecipeWorld read_world(const std::string& file, const Section& own, const Section& defaults,
                       Catalog& catalog) {
  RecipeWorld world;
  Usage usage;
  usage.folder = std::filesystem::path(file).parent_path();
  std::vector<std::pair<std::size_t, std::string>> pins;
  add_choice_options(usage, world.choice, catalog);
  usage.option("--title", world.title, text(), "");
  usage.list("--pin", pins, place_and(text("ID|PATH")), "");
  apply_section(file, own, usage);
  apply_section(file, defaults, usage);
  try {
    world.choice = checked_choice(world.choice, usage);
    usage.check();
    PackSpec& spec = world.choice.spec;
    if (!usage.given("--count") && spec.quotas.empty()) spec.count = usual_world_size;
    for (const auto& [place, level] : pins) {
      if (place > spec.count) throw InputError(fmt::format("the world has no place {} to pin", place));
      if (!world.pins.emplace(place, level).second)
        throw InputError(fmt::format("place {} is pinned twice", place));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", file, std::max<std::size_t>(own.line, 1), error.what()));
  }
  return world;
}

/// In full or by its first three letters.
Value<std::string> weekday_value() {
  return {
      {"WEEKDAY"}, [](std::string_view typed) {
        const std::string word = lower_case(trimmed(typed));
        for (std::size_t weekday = 0; weekday < weekday_names.size(); ++weekday) {
          if (word == weekday_key(weekday) || word == lower_case(weekday_names[weekday]))
            return weekday_key(weekday);
        }
        throw InputError(fmt::format("expected one of mon, tue, wed, thu, fri, sat, sun, not '{}'", typed));
      }};
}

/// A section without a name is for the weekdays that no other names.
void read_day(const std::string& file, const Section& own, const Section& defaults, Catalog& catalog,
              PackRecipe& recipe) {
  Choice choice;
  Usage usage;
  usage.folder = std::filesystem::path(file).parent_path();
  std::vector<std::string> weekdays;
  add_choice_options(usage, choice, catalog);
  usage.comma_list("--on", weekdays, weekday_value(), "");
  apply_section(file, own, usage);
  apply_section(file, defaults, usage);
  try {
    choice = checked_choice(choice, usage);
    usage.check();
    if (usage.given("--count") || usage.given("--curve") || !choice.spec.quotas.empty())
      throw InputError("a day has one level, so it takes no count, curve or quotas");
    if (own.name.empty()) weekdays = {""};
    if (weekdays.empty()) throw InputError("a [[day]] needs its weekday, as in on = \"fri\"");
    for (const std::string& weekday : weekdays) {
      if (!recipe.days.emplace(weekday, choice).second)
        throw InputError(fmt::format("{} is named twice", weekday));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", file, std::max<std::size_t>(own.line, 1), error.what()));
  }
}

}  // namespace

PackRecipe read_recipe_file(const std::string& file, Usage& usage, Catalog& catalog, Theme& theme) {
  std::vector<Section> sections = read_config_file(file);
  const RecipeTheme of_page(file, sections);
  Usage of_worlds;
  Choice unused;
  add_choice_options(of_worlds, unused, catalog);
  Section defaults;
  Section of_command;
  for (const Setting& setting : sections.front().settings) {
    const bool chooses =
        of_worlds.find("--" + setting.key) != nullptr || (setting.key == "pin" && sections.size() == 1);
    (chooses ? defaults : of_command).settings.push_back(setting);
  }
  apply_section(file, of_command, usage);

  const auto is_day = [](const Section& section) { return section.name == "day" || section.name == "days"; };
  const bool is_daily = sections.size() == 1 ? usage.given("--daily") : is_day(sections[1]);
  PackRecipe recipe;
  std::vector<RecipeWorld>& worlds = recipe.worlds;
  if (is_daily) read_day(file, {}, defaults, catalog, recipe);
  if (!is_daily && sections.size() == 1) worlds.push_back(read_world(file, {}, defaults, catalog));
  std::size_t total = 0;
  for (const Section& section : std::span(sections).subspan(1)) {
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("{}:{}: {}", file, section.line, cause));
    };
    if (!is_day(section) && section.name != "world" && section.name != "worlds")
      refuse("a recipe's sections are each [[world]], or each [[day]]");
    if (is_day(section) != is_daily)
      refuse("a recipe has worlds or days; give each pack a recipe of its own");
    if (is_daily) {
      read_day(file, section, defaults, catalog, recipe);
      continue;
    }
    if (usage.given("--daily")) refuse("--daily needs a recipe of [[day]] sections, not of worlds");
    RecipeWorld world = read_world(file, section, defaults, catalog);
    if (world.title.empty()) world.title = fmt::format("World {}", worlds.size() + 1);
    if (std::ranges::count(worlds, world.title, &RecipeWorld::title) > 0)
      refuse("another world has this title");
    total += world.choice.spec.count;
    if (total > largest_pack) refuse(fmt::format("a pack holds {} levels at most", largest_pack));
    worlds.push_back(std::move(world));
  }
  std::vector<RecipeWorld> played = worlds;
  for (const auto& [weekday, choice] : recipe.days) {
    if (!weekday.empty() || recipe.days.size() <= weekday_names.size()) played.push_back({weekday, choice});
  }
  theme = of_page.read(played, catalog);
  return recipe;
}

}  // namespace levelsmith::cli
