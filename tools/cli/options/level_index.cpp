#include "cli/options/level_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "cli/options/level_lookup.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {
namespace {

constexpr std::size_t whole_id_digits = 16;

/// Anything shorter is more likely a level's number than the start of its id.
bool could_start_an_id(std::string_view key) {
  constexpr std::size_t fewest_digits = 6;
  return key.size() >= fewest_digits &&
         key.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

std::vector<std::string> keys_to_try(const std::vector<std::string>& cells) {
  std::vector<std::string> keys;
  for (const std::string& cell : cells) {
    keys.push_back(cell);
    // An apostrophe keeps a spreadsheet from taking text for a formula or a number.
    if (cell.starts_with('\'')) keys.push_back(cell.substr(1));
  }
  // A whole id is final: a level of the same name has been changed since it was played.
  const auto id = std::ranges::find_if(
      keys, [](const std::string& key) { return key.size() == whole_id_digits && could_start_an_id(key); });
  return id != keys.end() ? std::vector{*id} : keys;
}

}  // namespace

LevelIndex::LevelIndex(Catalog& catalog, const std::vector<std::string>& paths, const std::string& database,
                       const Game* game)
    : place_(paths.empty() ? terminal_safe(database) : "--levels") {
  if (paths.empty()) {
    if (std::error_code ignored; !std::filesystem::exists(database, ignored)) {
      throw InputError(
          fmt::format("there is no database {} to find the levels in; give --db or --levels", place_));
    }
    store_.emplace(database, db::Access::read, catalog);
    return;
  }
  for (FoundLevel& found : LevelLookup{catalog, database, game}.all(paths)) {
    const Level& level = found.level;
    const std::string id = level_id(*level.game, level.board);
    const std::filesystem::path file = level.source.substr(0, level.source.find_last_of(":#"));
    for (const std::string& name :
         {level.name, file.string(), file.filename().string(), file.stem().string()}) {
      ids_.emplace(folded(name), id);
    }
    levels_.try_emplace(id, std::move(found.level));
  }
}

std::string LevelIndex::find(const std::vector<std::string>& keys) {
  if (keys.empty()) throw InputError("the row names no level");
  const std::vector<std::string> tried = keys_to_try(keys);
  for (const std::string& key : tried) {
    if (auto id = store_ ? find_in_store(key) : find_in_files(key)) return std::move(*id);
  }
  const std::string& key = tried.front();
  const char* const hint = valid_utf8(key) != key ? "; save the file as \"CSV UTF-8\""
                           : key.find("E+") != std::string::npos
                               ? "; a spreadsheet may have taken an id for a number"
                               : "";
  throw InputError(
      fmt::format("no level in {} has the id or name \"{}\"{}", place_, shortened(key, 60), hint));
}

std::optional<std::string> LevelIndex::find_in_files(const std::string& key) const {
  const std::string wanted = folded(key);
  std::set<std::string> ids;
  for (auto [named, end] = ids_.equal_range(wanted); named != end; ++named) ids.insert(named->second);
  if (ids.empty() && could_start_an_id(key)) {
    for (auto at = levels_.lower_bound(wanted); at != levels_.end() && at->first.starts_with(wanted); ++at) {
      ids.insert(at->first);
    }
  }
  if (ids.size() > 1)
    throw InputError(fmt::format("\"{}\" fits {} levels; use an id", shortened(key, 60), ids.size()));
  return ids.empty() ? std::nullopt : std::optional(*ids.begin());
}

std::optional<std::string> LevelIndex::find_in_store(const std::string& key) {
  std::optional<RatedLevel> stored = store_->find(key);
  if (!stored || (stored->level.name != key && !could_start_an_id(key))) return std::nullopt;
  levels_.try_emplace(stored->id, std::move(stored->level));
  return stored->id;
}

}  // namespace levelsmith::cli
