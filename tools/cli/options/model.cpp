#include "cli/options/model.hpp"

#include <fmt/core.h>

#include "cli/terminal/terminal.hpp"
#include "db/store.hpp"
#include "engine/calibration/model_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"

namespace levelsmith::cli {
namespace {

/// It only reads, so that no old file is upgraded by a look. Whoever goes on to use a faulty one is told
/// then.
std::optional<int> stored_formula(const std::string& database, Catalog& catalog) try {
  return db::Store(database, db::Access::read, catalog).formula();
} catch (const StorageError&) {
  return std::nullopt;
}

}  // namespace

void ModelOption::add_to(Usage& usage) {
  usage.option("--model", file_, path(), "Rate by the weights that `calibrate` wrote to this file")
      .shown_default("the built-in model");
}

Model ModelOption::model() const {
  if (file_.empty()) return Model::standard();
  const std::string text = read_whole_file(file_, 1);
  try {
    return parse_model(text, catalog_);
  } catch (const InputError& error) {
    throw InputError(terminal_safe(file_) + ": " + error.what());
  }
}

Model ModelOption::model_for(const std::string& database) const {
  Model given = model();
  const int formula = stored_formula(database, catalog_).value_or(given.formula);
  if (formula == given.formula) return given;
  const std::string name = terminal_safe(database);
  if (!file_.empty()) {
    note(fmt::format(
        "{} was rated by formula {}, and the model is of formula {}; `rerate` puts its levels on one scale.",
        name, formula, given.formula));
    return given;
  }
  note(
      fmt::format("{0} keeps rating formula {1}; `levelsmith rerate --db {0}` moves it to formula {2}, which "
                  "was checked against players.",
                  name, formula, given.formula));
  return Model{formula};
}

}  // namespace levelsmith::cli
