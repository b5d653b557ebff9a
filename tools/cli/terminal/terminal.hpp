#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "engine/core/number_text.hpp"

namespace levelsmith::cli {

enum class ExitCode : std::uint8_t {
  done = 0,
  /// A level failed or went over budget, or fewer levels were found than asked for.
  failed = 1,
  bad_input = 2,
  storage_failure = 3,
  interrupted = 130,
};

enum class Stream : std::uint8_t { in, out, err };

bool is_terminal(Stream stream);
/// A terminal that shows colour, with `NO_COLOR` unset or empty.
bool wants_colour(Stream stream);
/// 80 when the stream is no terminal.
int terminal_columns(Stream stream);

/// The reader of stdout has gone, as in `query | head`. The program ends quietly.
class OutputClosed : public std::exception {};

/// Writes results to stdout, buffered. Throws `OutputClosed`, or `StorageError` when the write fails.
void print(std::string_view text);
void print_line(std::string_view text = {});
void flush_output();

/// Writes a line to stderr, after what stdout has buffered: a summary or a warning.
void note(std::string_view line);

/// One line on stderr that is rewritten in place, and only on a terminal. `print` and `note` wipe it first.
/// Use it from one thread at a time.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// Whether `show` would draw now; ask before making a costly text.
  [[nodiscard]] bool is_due() const;
  /// Draws ten times a second at most, and not in the first moments, so that quick work shows nothing.
  void show(std::string_view text);
  static void clear();

 private:
  bool enabled_;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace levelsmith::cli
