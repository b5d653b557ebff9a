#pragma once

#include "formats/draft.hpp"

namespace levelsmith {

/// A draft while the lines above its board are being read.
struct Preamble {
  Draft draft{.start = {0, 0}};
  /// After a known key or a size line, it is an error if no board comes.
  bool promises_board = false;
  bool has_solver_directive = false;
  bool title_is_heading = false;
  int last_words_line = -1;

  void begin_at(const Line& line);
  /// Throws `LevelTooLong` past more keys than any level has.
  void add_key(const Line& line);
  /// The title is the last heading, or else the first line of the last paragraph. The rest is commentary.
  void add_words(const Line& line);
};

}  // namespace levelsmith
