#pragma once

#include <string>
#include <utility>

#include "cli/arguments/usage.hpp"
#include "engine/game/catalog.hpp"
#include "engine/rating/model.hpp"

namespace levelsmith::cli {

/// `--model`
class ModelOption {
 public:
  explicit ModelOption(Catalog& catalog, std::string file = {}) : catalog_(catalog), file_(std::move(file)) {}

  void add_to(Usage& usage);

  /// Reads the file, if one was given. Throws `InputError`.
  [[nodiscard]] Model model() const;
  /// For adding to a database, which keeps its formula unless a file says otherwise. Tells the user of
  /// either.
  [[nodiscard]] Model model_for(const std::string& database) const;

 private:
  Catalog& catalog_;
  std::string file_;
};

}  // namespace levelsmith::cli
