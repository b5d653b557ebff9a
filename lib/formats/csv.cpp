#include "formats/csv.hpp"

#include <csv.h>

#include <new>
#include <utility>

#include "engine/core/text.hpp"

namespace levelsmith {
namespace {

class CsvReader {
 public:
  explicit CsvReader(char separator) {
    csv_init(&parser_, CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  }
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader() { csv_free(&parser_); }

  /// libcsv counts no lines, so it is fed one at a time.
  CsvRows read(std::string_view text, std::size_t most_rows) && {
    for (int line = 1; !text.empty() && result_.rows.size() < most_rows; ++line) {
      const std::string_view content = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(content.size());
      if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
      if (row_.line == 0) row_.line = line;
      feed(content);
      feed("\n");
    }
    result_.unclosed_quote = row_.line;
    return std::move(result_);
  }

 private:
  void feed(std::string_view bytes) {
    const auto end_cell = [](void* cell, std::size_t size, void* reader) {
      static_cast<CsvReader*>(reader)->row_.cells.emplace_back(trimmed({static_cast<char*>(cell), size}));
    };
    const auto end_row = [](int /*ending*/, void* reader) { static_cast<CsvReader*>(reader)->keep_row(); };
    if (csv_parse(&parser_, bytes.data(), bytes.size(), end_cell, end_row, this) < bytes.size())
      throw std::bad_alloc();
  }

  void keep_row() {
    CsvRow row = std::exchange(row_, {});
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) result_.rows.push_back(std::move(row));
  }

  csv_parser parser_{};
  CsvRow row_;
  CsvRows result_;
};

bool starts_with_one_of(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

bool is_formula(std::string_view text) {
  return starts_with_one_of(text, "\t\r\n") || starts_with_one_of(trimmed(text), "=+-@");
}

}  // namespace

CsvRows read_csv_rows(std::string_view text, char separator, std::size_t most_rows) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return CsvReader(separator).read(text, most_rows);
}

std::string_view csv_text(std::string_view cell) {
  return cell.starts_with('\'') && is_formula(cell.substr(1)) ? cell.substr(1) : cell;
}

std::string csv_field(std::string_view text) {
  std::string field = is_formula(text) ? "'" : "";
  while (!text.empty()) {
    const std::string_view character = take_character(text).bytes;
    const bool is_layout = starts_with_one_of(character, "\t\r\n");
    field += is_layout ? std::string(character) : terminal_safe(character);
  }
  // Where a semicolon or a tab is the separator, an unquoted one would start a new cell. An
  // unquoted blank at the start is often dropped.
  if (field.find_first_of(",;\t\"\r\n") == std::string::npos && !field.starts_with(' ')) return field;
  std::string in_quotes = "\"";
  for (const char c : field) in_quotes.append(c == '"' ? 2 : 1, c);
  return in_quotes + '"';
}

}  // namespace levelsmith
