#pragma once

#include <vector>

#include "engine/core/bits.hpp"
#include "engine/graph/answer.hpp"

namespace levelsmith {

template <int KeyWords>
struct SearchResult {
  Status status = Status::over_budget;
  /// When solved, its lower bound is the length.
  SearchProgress reached;
  /// When solved and asked for: the state before each move, the last one first.
  std::vector<Bits<KeyWords>> path_backward;
};

}  // namespace levelsmith
