#include "cli/options/common.hpp"

#include "db/store.hpp"

namespace levelsmith::cli {

void add_stored_games(Usage& usage, Catalog& catalog, const std::string& database) {
  usage.find_more_games = [&catalog, &database] {
    if (std::error_code ignored; std::filesystem::is_regular_file(database, ignored))
      const db::Store opened(database, db::Access::read, catalog);
  };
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
