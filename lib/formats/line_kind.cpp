#include "formats/line_kind.hpp"

#include <algorithm>
#include <climits>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/link.hpp"
#include "formats/solver_file.hpp"
#include "games/registry.hpp"

namespace levelsmith {

namespace {

bool is_known_key(std::string_view key) {
  const auto is_among = [&](const auto& keys) { return std::ranges::find(keys, key) != keys.end(); };
  return is_among(level_keys) || std::ranges::any_of(all_games(), [&](const Game* game) {
           return is_among(game->notation().extra_keys());
         });
}

bool is_fence(std::string_view text) {
  // A longer run of tildes could be a row of snakebirdsolver's hazards, and so could this one; its reader
  // knows.
  return text.starts_with("```") || text == "~~~";
}

}  // namespace

LineKind kind_of_line(std::string_view text) {
  // The separators are a spreadsheet's empty row.
  if (text.find_first_not_of(",;") == std::string_view::npos) return LineKind::blank;
  if (is_fence(text)) return LineKind::fence;
  if (const auto pair = split_key(text); pair && is_known_key(pair->key)) return LineKind::key;
  if (find_link(text)) return LineKind::link;
  if (parse_size_line(text)) return LineKind::size;
  return is_solver_directive(text) ? LineKind::directive : LineKind::other;
}

std::optional<KeyValue> split_key(std::string_view text) {
  const auto is_in_word = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  const std::string_view word = text.substr(0, std::ranges::find_if_not(text, is_in_word) - text.begin());
  const std::string_view rest = trimmed(text.substr(word.size()));
  // The second is the colon of Chinese and Japanese keyboards.
  for (const std::string_view colon : {":", "\uff1a"}) {
    if (!word.empty() && rest.starts_with(colon))
      return KeyValue{lower_case(word), trimmed(rest.substr(colon.size()))};
  }
  return std::nullopt;
}

std::optional<int> parse_count_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(",;") + 1);
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  return whole_number(text).value_or(INT_MAX);
}

std::optional<Size> parse_size_line(std::string_view text) {
  const std::string_view first = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  if (first.empty()) return std::nullopt;
  std::string_view second = trimmed(text.substr(first.size()));
  for (const std::string_view between : {"x", "X", ",", ";", "\u00d7"}) {
    // Without blanks, a capital X between digits could be a row with an exit and two blocks.
    if (!second.starts_with(between) || (between == "X" && text[first.size()] == 'X')) continue;
    second = trimmed(second.substr(between.size()));
    break;
  }
  const auto rows = parse_count_line(first);
  const auto cols = parse_count_line(second);
  return rows && cols ? std::optional(Size{*rows, *cols}) : std::nullopt;
}

}  // namespace levelsmith
