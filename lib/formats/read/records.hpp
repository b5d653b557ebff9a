#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/read/draft.hpp"

// Reads back what write/records.hpp writes, one record at a time.
namespace levelsmith {

/// A record that cannot be read. The reader can go on after it.
class BadRecord : public InputError {
 public:
  BadRecord(const std::string& message, int line) : InputError(message), line_(line) {}
  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

class RecordReader {
 public:
  /// Empty unless the lines stand at JSON or within a CSV table.
  std::optional<Entry> next(Input& input);
  /// Whether the line is the heading of a table, which then runs to the end of the file.
  bool take_heading(std::string_view text);

 private:
  std::optional<Entry> next_json(Input& input);
  std::optional<Entry> next_csv(Input& input);

  /// The brackets that are open around the records: none, a list's, or a pack's and its list's.
  std::string open_;
  std::vector<std::string> columns_;
  char separator_ = ',';
  bool has_blank_after_separator_ = false;
};

}  // namespace levelsmith
