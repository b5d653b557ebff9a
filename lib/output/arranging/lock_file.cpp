#include "output/arranging/lock_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/game_files.hpp"
#include "formats/read/reader.hpp"
#include "formats/write/level_file.hpp"
#include "options/record.hpp"
#include "output/arranging/days.hpp"

namespace levelsmith {
namespace {

constexpr int lock_version = 2;

/// By name.
using LockedGames = std::map<std::string, const Game*, std::less<>>;

Json locked_lines(const std::string& text) {
  Json list = Json::array();
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) list.push_back(line);
  return list;
}

std::string text_of_locked(const Json& lines) {
  std::string text;
  for (const Json& line : lines) text += line.get<std::string>() + '\n';
  return text;
}

LockedGames games_to_lock(const Arrangement& pack) {
  LockedGames games;
  const auto add = [&](const Game* game) {
    if (!game->about().source.empty()) games.emplace(game->name(), game);
  };
  for (const PackPlace& place : pack.places) add(place.rated.level.game);
  for (const Game* game : pack.chosen_games()) add(game);
  return games;
}

Json locked_place_record(const PackPlace& place) {
  options::RecordWriter writer;
  writer.add("id", place.rated.id);
  writer.add("date", place.date);
  writer.add("origin", place.origin, place.world);
  writer.add("pin", place.pin);
  writer.add("by_hand", place.by_hand);
  if (const auto& [id, level, rating] = place.rated; rating.answer.status == Status::solvable)
    writer.add("best_win", level.game->notation().write_moves(level.board, rating.answer.moves));
  Json record = writer.record();
  record["level"] = locked_lines(level_text(place.rated.level));
  return record;
}

PackPlace locked_place_from(const Json& record, const std::string& world, const LockedGames& games,
                            Catalog& catalog) {
  const std::string text = text_of_locked(record.at("level"));
  const Game* edition = nullptr;
  for (const auto& [name, game] : games) {
    if (text.starts_with(fmt::format("game: {}\n", name))) edition = game;
  }
  const Level level = level_from_text(text, catalog, edition);
  Rating rating;
  if (record.contains("best_win")) {
    const std::string typed = record["best_win"];
    rating.answer = found_answer(level.game->notation().read_moves(level.board, typed).moves, {});
  }
  // The board decides the id, as it may have been edited by hand.
  return {.rated = {level_id(*level.game, level.board), level, rating},
          .world = world,
          .date = record.contains("date") ? day_text(parse_day(record["date"].get<std::string>())) : "",
          .origin = record.value("origin", world),
          .pin = record.value("pin", ""),
          .by_hand = record.value("by_hand", false)};
}

/// Of the last place.
void require_order_of_days(const Arrangement& pack) {
  if (pack.places.size() < 2) return;
  const std::string& before = pack.places[pack.places.size() - 2].date;
  const std::string& date = pack.places.back().date;
  if (before.empty() != date.empty() || (!date.empty() && date <= before))
    throw InputError("each level of a daily pack needs a date that is later than the last");
}

/// Version 1 kept the options beside each world's levels, and no count.
PackRecipe recipe_of_first_lock(const Json& worlds, Catalog& catalog) {
  PackRecipe recipe;
  for (const Json& world : worlds) {
    Choice choice = choice_from(released_options_record(world.at("options").get<std::string>()), catalog);
    choice.spec.count = world.at("levels").size();
    recipe.worlds.push_back({world.at("title").get<std::string>(), std::move(choice)});
  }
  return recipe;
}

}  // namespace

std::string lock_text(const Arrangement& pack) {
  Json worlds = Json::array();
  for (std::size_t i = 0; i < pack.places.size(); ++i) {
    const PackPlace& place = pack.places[i];
    if (i == 0 || place.world != pack.places[i - 1].world) worlds.push_back({{"title", place.world}});
    worlds.back()["levels"].push_back(locked_place_record(place));
  }
  Json document{{"format", "levelsmith-lock"},
                {"version", lock_version},
                {"identity", pack.identity},
                {"title", pack.title},
                {"recipe", recipe_record(pack.recipe)},
                {"worlds", std::move(worlds)}};
  const std::set<std::string> ids = pack.ids();
  for (const std::string& id : pack.set_aside) {
    if (!ids.contains(id)) document["set_aside"].push_back(id);
  }
  for (const auto& [name, game] : games_to_lock(pack))
    document["games"].push_back(locked_lines(std::string(game->about().source)));
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Arrangement parse_lock(std::string_view text, const std::string& file, Catalog& catalog) {
  Arrangement pack;
  if (trimmed(text).empty()) return pack;
  std::string where = file;
  try {
    const Json document = Json::parse(text);
    const int version = document.at("version");
    if (document.at("format") != "levelsmith-lock" || version > lock_version)
      throw InputError("this is no lock file, or a newer levelsmith wrote it");
    LockedGames games;
    for (const Json& lines : document.value("games", Json::array())) {
      const Game& game = game_from_source(text_of_locked(lines), "its copy of the game", catalog);
      games.emplace(game.name(), &game);
    }
    pack.identity = document.value("identity", "");
    pack.title = document.value("title", "");
    pack.set_aside = document.value("set_aside", pack.set_aside);
    pack.recipe = version == 1 ? recipe_of_first_lock(document.at("worlds"), catalog)
                               : recipe_from(document.at("recipe"), catalog);
    for (const Json& world : document.at("worlds")) {
      for (const Json& place : world.at("levels")) {
        where = fmt::format("{}: at level {}", file, pack.places.size() + 1);
        pack.places.push_back(locked_place_from(place, world.at("title").get<std::string>(), games, catalog));
        pack.places.back().rated.level.source = file;
        require_order_of_days(pack);
      }
    }
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: {}", where, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", where, error.what()));
  }
  return pack;
}

Json recipe_record(const PackRecipe& recipe) {
  Json worlds = Json::array();
  for (const auto& [title, choice, pins, lacking] : recipe.worlds) {
    Json& world = worlds.emplace_back(Json{{"title", title}, {"options", choice_record(choice)}});
    for (const auto& [number, pin] : pins) world["pins"].push_back({{"place", number}, {"level", pin}});
    if (lacking > 0) world["lacking"] = lacking;
  }
  Json record{{"title", recipe.title}, {"worlds", std::move(worlds)}};
  for (const auto& [key, choice] : recipe.days)
    record["days"].push_back({{"on", key}, {"options", choice_record(choice)}});
  for (const Range<double>& range : recipe.weekday_ranges)
    record["weekday_ranges"].push_back(options::range_text(range));
  if (!recipe.pinned_words.empty()) record["pinned_words"] = recipe.pinned_words;
  return record;
}

PackRecipe recipe_from(const Json& record, Catalog& catalog) {
  PackRecipe recipe{.title = record.value("title", "")};
  for (const Json& listed : record.value("worlds", Json::array())) {
    RecipeWorld world{.title = listed.at("title").get<std::string>(),
                      .choice = choice_from(listed.at("options"), catalog),
                      .lacking = std::min(listed.value<std::size_t>("lacking", 0), largest_pack)};
    for (const Json& pin : listed.value("pins", Json::array())) world.pins[pin.at("place")] = pin.at("level");
    recipe.worlds.push_back(std::move(world));
  }
  for (const Json& day : record.value("days", Json::array()))
    recipe.days[day.at("on")] = choice_from(day.at("options"), catalog);
  for (const Json& range : record.value("weekday_ranges", Json::array()))
    recipe.weekday_ranges.push_back(options::number_range(0, 100).parse(range.get<std::string>()));
  recipe.pinned_words = record.value("pinned_words", recipe.pinned_words);
  return recipe;
}

Level level_from_text(std::string_view text, Catalog& catalog, const Game* edition) {
  return in_own_edition(only_level(read_entries(text, catalog, edition)), catalog);
}

Json released_options_record(std::string_view typed) {
  Json record = Json::object();
  while (typed.starts_with("--")) {
    const std::string_view option = typed.substr(0, typed.find(" --"));
    const std::string_view name = option.substr(0, option.find(' '));
    record[std::string(name.substr(2))] = option.substr(std::min(name.size() + 1, option.size()));
    typed.remove_prefix(std::min(option.size() + 1, typed.size()));
  }
  return record;
}

}  // namespace levelsmith
