#include "cli/options/common.hpp"

#include "games/registry.hpp"

namespace levelsmith::cli {

Option& add_game_option(Usage& usage, const Game*& game, std::string help) {
  return usage.option("--game", game, game_value(all_games()), std::move(help));
}

void add_query_filters(Usage& usage, Filter& filter) {
  add_filter_options(usage, filter, all_games());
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
