#pragma once

#include <string>

namespace levelsmith {

/// The weights that turn a level's factors into a difficulty.
struct Model {
  /// Stored with each rating, so that `rerate` can tell which rows are out of date.
  std::string version;

  /// The built-in model.
  static const Model& standard();
};

}  // namespace levelsmith
