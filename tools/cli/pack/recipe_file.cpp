#include "cli/pack/recipe_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/arguments/parser.hpp"
#include "cli/pack/recipe_theme.hpp"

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

}  // namespace

std::vector<RecipeWorld> read_recipe_file(const std::string& file, Usage& usage, Catalog& catalog,
                                          Theme& theme) {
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

  std::vector<RecipeWorld> worlds;
  if (sections.size() == 1) worlds.push_back(read_world(file, {}, defaults, catalog));
  std::size_t total = 0;
  for (const Section& section : std::span(sections).subspan(1)) {
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("{}:{}: {}", file, section.line, cause));
    };
    if (section.name != "world" && section.name != "worlds") refuse("a recipe's sections are each [[world]]");
    RecipeWorld world = read_world(file, section, defaults, catalog);
    if (world.title.empty()) world.title = fmt::format("World {}", worlds.size() + 1);
    if (std::ranges::count(worlds, world.title, &RecipeWorld::title) > 0)
      refuse("another world has this title");
    total += world.choice.spec.count;
    if (total > largest_pack) refuse(fmt::format("a pack holds {} levels at most", largest_pack));
    worlds.push_back(std::move(world));
  }
  theme = of_page.read(worlds, catalog);
  return worlds;
}

}  // namespace levelsmith::cli
