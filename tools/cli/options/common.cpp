#include "cli/options/common.hpp"

#include "engine/rating/tags.hpp"
#include "games/registry.hpp"

namespace levelsmith::cli {

Value<const Game*> game_value() {
  std::vector<std::pair<std::string, const Game*>> games;
  for (const Game* game : all_games()) games.emplace_back(game->name(), game);
  return choice(games, "GAME");
}

Value<Band> band_value() {
  std::vector<std::pair<std::string, Band>> bands;
  bands.reserve(all_bands.size());
  for (const Band band : all_bands) bands.emplace_back(name_of(band), band);
  return choice(bands, "BAND");
}

Value<std::string> tag_value() {
  return one_of(tags_of(all_games()), "TAG");
}

Option& add_game_option(Usage& usage, const Game*& game, std::string help) {
  return usage.option("--game", game, game_value(), std::move(help));
}

Option& add_db_option(Usage& usage, std::string& file, std::string help) {
  file = "levels.db";
  return usage.option("--db", file, path(), std::move(help)).shown_default(file);
}

Option& add_format_option(Usage& usage, std::string& format, std::vector<std::string> names) {
  format = names.front();
  return usage.option("--format", format, one_of(std::move(names), "FORMAT"), "How to print the results")
      .shown_default(format);
}

}  // namespace levelsmith::cli
