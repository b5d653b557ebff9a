#include "cli/options/common.hpp"

namespace levelsmith::cli {

Option& add_game_option(Usage& usage, Catalog& catalog, const Game*& game, std::string help) {
  return usage.option("--game", game, game_value(catalog), std::move(help));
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
