#include "options/model.hpp"

#include "core/error.hpp"

namespace levelsmith::cli {

void ModelOption::add_to(Usage& usage) {
  usage.option("--model", file_, path(), "Rate by the weights that `calibrate` wrote to this file")
      .shown_default("the built-in model");
}

Model ModelOption::model() const {
  if (!file_.empty()) throw InputError("--model: only the built-in model is known");
  return Model::standard();
}

}  // namespace levelsmith::cli
