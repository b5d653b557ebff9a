#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace levelsmith {

struct CsvRow {
  /// Where it starts, from 1.
  int line = 0;
  /// Without blanks at their ends. The last is not empty.
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};

struct CsvRows {
  /// Those that are not blank.
  std::vector<CsvRow> rows;
  /// The line of a row whose quotation mark is never closed; 0 for none.
  int unclosed_quote = 0;
};

/// Reads no more than `most_rows`.
CsvRows read_csv_rows(std::string_view text, char separator, std::size_t most_rows);

/// A field of text, quoted where CSV needs it. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front, so write numbers without this. Control characters are spelt out, but for tabs and
/// line ends.
std::string csv_field(std::string_view text);

/// Without the apostrophe that `csv_field` puts in front.
std::string_view csv_text(std::string_view cell);

}  // namespace levelsmith
