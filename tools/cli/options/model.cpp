#include "cli/options/model.hpp"

#include "cli/arguments/whole_file.hpp"
#include "engine/calibration/model_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "games/registry.hpp"

namespace levelsmith::cli {

void ModelOption::add_to(Usage& usage) {
  usage.option("--model", file_, path(), "Rate by the weights that `calibrate` wrote to this file")
      .shown_default("the built-in model");
}

Model ModelOption::model() const {
  if (file_.empty()) return Model::standard();
  const std::string text = read_whole_file(file_, 1);
  try {
    return parse_model(text, all_games());
  } catch (const InputError& error) {
    throw InputError(terminal_safe(file_) + ": " + error.what());
  }
}

}  // namespace levelsmith::cli
