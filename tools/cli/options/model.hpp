#pragma once

#include <string>

#include "cli/arguments/usage.hpp"
#include "engine/rating/model.hpp"

namespace levelsmith::cli {

/// `--model`
class ModelOption {
 public:
  void add_to(Usage& usage);

  /// Reads the file, if one was given. Throws `InputError`.
  [[nodiscard]] Model model() const;

 private:
  std::string file_;
};

}  // namespace levelsmith::cli
