#pragma once

#include "engine/rating/rating.hpp"

namespace levelsmith {

/// How many levels share these facts. The same facts may be tallied more than once.
struct Tally {
  const Game* game = nullptr;
  Status status = Status::invalid;
  Size size;
  std::vector<std::string> tags;
  bool exact = false;
  std::string rating_version;
  std::optional<int> length;
  std::optional<double> difficulty;
  std::uint64_t levels = 0;
};

}  // namespace levelsmith
