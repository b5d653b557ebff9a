#include "formats/csv.hpp"

#include "core/text.hpp"

namespace levelsmith {

std::string csv_field(std::string_view text) {
  const auto starts_with_one_of = [](std::string_view part, std::string_view characters) {
    return !part.empty() && characters.find(part.front()) != std::string_view::npos;
  };
  const bool is_formula = starts_with_one_of(text, "\t\r\n") || starts_with_one_of(trimmed(text), "=+-@");
  std::string field = is_formula ? "'" : "";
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
