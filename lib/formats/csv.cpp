#include "formats/csv.hpp"

#include "engine/core/text.hpp"

namespace levelsmith {

namespace {

bool starts_with_one_of(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

bool is_formula(std::string_view text) {
  return starts_with_one_of(text, "\t\r\n") || starts_with_one_of(trimmed(text), "=+-@");
}

}  // namespace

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
  // Where a semicolon or a tab is the separator, an unquoted one would start a new cell.
  if (field.find_first_of(",;\t\"\r\n") == std::string::npos) return field;
  std::string in_quotes = "\"";
  for (const char c : field) in_quotes.append(c == '"' ? 2 : 1, c);
  return in_quotes + '"';
}

}  // namespace levelsmith
