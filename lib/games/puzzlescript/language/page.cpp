#include "games/puzzlescript/language/page.hpp"

#include <nlohmann/json.hpp>

namespace levelsmith::puzzlescript {

std::optional<std::string> source_in_page(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\xef\xbb\xbf";
  constexpr std::string_view variable = "sourceCode";
  const std::size_t start = text.find_first_not_of(blanks);
  if (start == std::string_view::npos || text[start] != '<') return std::nullopt;
  // The page gives a JSON string to this variable, which the engine's own code may name too.
  for (std::size_t at = text.find(variable); at != std::string_view::npos; at = text.find(variable, at + 1)) {
    const std::size_t first = text.find_first_not_of(" =", at + variable.size());
    if (first == std::string_view::npos || text[first] != '"') continue;
    std::size_t last = first + 1;
    while (last < text.size() && text[last] != '"') last += text[last] == '\\' ? 2 : 1;
    const auto source = nlohmann::json::parse(text.substr(first, last + 1 - first), nullptr, false);
    if (source.is_string() && last > first + 1) return source.get<std::string>();
    at = last;
  }
  return std::nullopt;
}

}  // namespace levelsmith::puzzlescript
