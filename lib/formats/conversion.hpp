#pragma once

#include <cstdint>
#include <string>

#include "engine/game/entry.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

enum class Solutions : std::uint8_t {
  none,
  /// Those that the levels came with.
  given,
  /// And a shortest one for each of the rest.
  all
};

struct ConversionTarget {
  /// One of those that can be written: level, contest or snakefall.
  Format format = Format::level;
  Solutions solutions = Solutions::given;
};

struct Conversion {
  /// Whole lines; empty when the level is refused.
  std::string text;
  /// The entry's own too. Errors are the reasons for a refusal.
  Diagnostics diagnostics;
  /// The refusal is because some of the input could not be read.
  bool is_unreadable = false;
  /// More budget could change the result.
  bool was_cut_short = false;
};

/// Refuses a level whose puzzle the format cannot hold. Warns of details that it has no place for, and when
/// its rules give another answer.
Conversion convert_entry(Solver& solver, const Entry& entry, const ConversionTarget& target,
                         const Budget& budget);

}  // namespace levelsmith
