#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace levelsmith::cli {

/// Throws `InputError`, also when the user interrupts the wait.
std::size_t read_some(int descriptor, std::span<char> buffer);

/// Standard input for a command that answers a program which keeps it open. If the first line is a JSON
/// record, it seems to end whenever no more has been sent after a whole line.
class PausingInput {
 public:
  std::size_t read(std::span<char> buffer);
  /// Whether the last end was only a pause.
  [[nodiscard]] bool is_paused() const { return is_paused_; }

 private:
  /// The first and the last character of a line, other than blanks.
  struct Ends {
    char first = 0;
    char last = 0;
  };

  [[nodiscard]] bool is_time_to_pause() const;

  Ends current_;
  /// The last whole line that was not blank, unless a pause came after it.
  std::optional<Ends> unanswered_;
  std::optional<bool> is_json_lines_;
  bool is_paused_ = false;
};

}  // namespace levelsmith::cli
