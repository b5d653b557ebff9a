#include "cli/options/level_lookup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/options/common.hpp"
#include "cli/options/level_input.hpp"
#include "db/store.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "formats/save/edited_file.hpp"

namespace levelsmith {

namespace {

bool names_input(const std::string& argument, Games games) {
  std::error_code ignored;
  return argument == "-" || cli::is_link_argument(argument, games) ||
         std::filesystem::exists(argument, ignored);
}

FoundLevel find_stored_level(const std::string& argument, const std::string& database, Catalog& catalog) {
  std::error_code ignored;
  if (!std::filesystem::exists(database, ignored)) {
    throw InputError(fmt::format("there is no file '{}', and no database {} to look it up in",
                                 terminal_safe(argument), terminal_safe(database)));
  }
  std::optional<RatedLevel> stored = db::Store(database, db::Access::read, catalog).find(argument);
  if (!stored) {
    throw InputError(fmt::format("there is no file '{}', and no level with that id or name in {}",
                                 terminal_safe(argument), terminal_safe(database)));
  }
  return {std::move(stored->level), std::move(stored->rating)};
}

}  // namespace

std::string FoundLevel::title() const {
  if (!level.name.empty()) return level.name;
  const std::filesystem::path path = file();
  if (path.empty()) return level_id(*level.game, level.board);
  const std::string line = level.source.substr(path.native().size());
  return path.filename().string() + (line == ":1" ? "" : line);
}

std::string FoundLevel::file() const {
  const std::string path = level.source.substr(0, level.source.find_last_of(":#"));
  std::error_code ignored;
  return !rating && std::filesystem::is_regular_file(path, ignored) ? path : "";
}

void FoundLevel::change_in_file(const Level& changed, Catalog& catalog) const {
  constexpr std::size_t most_mebibytes = 64;
  const EditedFile edited(file(), read_whole_file(file(), most_mebibytes), catalog, forced_game);
  const auto is_it = [&](const Entry& entry) {
    return entry.level.source == level.source && entry.level.board == level.board;
  };
  // One line may hold several links, and even the same one twice.
  auto found = std::ranges::find_if(
      edited.levels(), [&](const Entry& entry) { return is_it(entry) && entry.level.name == level.name; });
  if (found == edited.levels().end()) found = std::ranges::find_if(edited.levels(), is_it);
  if (found == edited.levels().end())
    throw InputError(fmt::format("{}: the level has changed since it was read, so the file is left as it is",
                                 terminal_safe(level.source)));
  Level saved = found->level;
  saved.board = changed.board;
  if (changed.par != level.par) saved.par = changed.par;
  if (changed.given_solution != level.given_solution) saved.given_solution = changed.given_solution;
  update_file_atomically(file(), edited.with_level(found - edited.levels().begin(), saved));
}

void LevelLookup::add_to(cli::Usage& usage) {
  cli::add_game_option(usage, catalog, game);
  cli::add_level_option(usage, places);
}

std::size_t LevelLookup::for_each(const std::vector<std::string>& arguments,
                                  const std::function<void(FoundLevel&)>& visit) const {
  std::size_t faulty = 0;
  for (const std::string& argument : arguments.empty() ? std::vector<std::string>{"-"} : arguments) {
    if (!names_input(argument, catalog)) {
      FoundLevel found = find_stored_level(argument, database, catalog);
      visit(found);
      continue;
    }
    cli::LevelInput input(catalog, {argument}, game, places);
    while (std::optional<Entry> entry = input.next()) {
      cli::print_diagnostics(*entry, Severity::error);
      if (!entry->playable) {
        ++faulty;
        continue;
      }
      FoundLevel found{std::move(entry->level), std::nullopt, game};
      visit(found);
    }
  }
  return faulty;
}

std::vector<FoundLevel> LevelLookup::all(const std::vector<std::string>& arguments) const {
  std::vector<FoundLevel> levels;
  const std::size_t faulty =
      for_each(arguments, [&](FoundLevel& found) { levels.push_back(std::move(found)); });
  if (faulty > 0) throw InputError(counted(faulty, "level") + " could not be read");
  if (levels.empty()) throw InputError("the input holds no level");
  return levels;
}

FoundLevel LevelLookup::one(const std::string& argument) const {
  std::vector<FoundLevel> levels = all({argument});
  if (levels.size() > 1) {
    throw InputError(
        fmt::format("{} holds {} levels, but one is wanted", terminal_safe(argument), levels.size()));
  }
  return std::move(levels.front());
}

}  // namespace levelsmith
