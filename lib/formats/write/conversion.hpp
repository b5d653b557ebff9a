#pragma once

#include <cstdint>
#include <vector>

#include "engine/rating/rater.hpp"
#include "formats/file_format.hpp"

namespace levelsmith {

enum class Solutions : std::uint8_t {
  none,
  /// Those that the levels came with.
  given,
  /// And a shortest one for each of the rest.
  all
};

struct ConversionTarget {
  const FileFormat* format = &level_format();
  Solutions solutions = Solutions::given;
};

struct Conversion {
  /// For the format to write, unless it is refused.
  Level level;
  std::vector<SavedGame> saved_games;
  Rating rating;
  /// The entry's own too. Errors are the reasons for a refusal.
  Diagnostics diagnostics;
  /// The refusal is because some of the input could not be read.
  bool is_unreadable = false;
  /// More budget could change the result.
  bool was_cut_short = false;
};

/// Refuses a level whose puzzle the format cannot hold. Warns of details that it has no place for, and when
/// its rules give another answer.
Conversion convert_entry(Rater& rater, const Entry& entry, const ConversionTarget& target,
                         const Budget& budget);

}  // namespace levelsmith
