#include "db/curation/lock_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/write/level_file.hpp"
#include "formats/write/records.hpp"
#include "games/reading.hpp"

namespace levelsmith::db {

std::string lock_text(const Lock& lock) {
  Json worlds = Json::array();
  for (std::size_t i = 0; i < lock.size(); ++i) {
    const auto& [id, world, options, level] = lock[i];
    if (i == 0 || world != lock[i - 1].world) worlds.push_back({{"title", world}, {"options", options}});
    Json& entry = worlds.back()["levels"].emplace_back(Json{{"id", id}, {"source", level.source}});
    std::istringstream lines(level_text(level));
    for (std::string line; std::getline(lines, line);) entry["level"].push_back(line);
  }
  const Json document{{"format", "levelsmith-lock"}, {"version", 1}, {"worlds", std::move(worlds)}};
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Lock parse_lock(std::string_view text, const std::string& file) {
  Lock lock;
  if (trimmed(text).empty()) return lock;
  try {
    const Json document = Json::parse(text);
    if (document.at("format") != "levelsmith-lock" || document.at("version") != 1)
      throw InputError("this is no lock file, or a newer levelsmith wrote it");
    for (const Json& world : document.at("worlds")) {
      for (const Json& entry : world.at("levels")) {
        std::string lines;
        for (const Json& line : entry.at("level")) lines += line.get<std::string>() + '\n';
        Level level = parse_level(lines);
        level.source = entry.at("source").get<std::string>();
        // The board decides, as it may have been edited by hand.
        std::string id = level_id(*level.game, level.board);
        lock.push_back({std::move(id), world.at("title").get<std::string>(),
                        world.at("options").get<std::string>(), std::move(level)});
      }
    }
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: {}", file, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: at level {}: {}", file, lock.size() + 1, error.what()));
  }
  return lock;
}

}  // namespace levelsmith::db
