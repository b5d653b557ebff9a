#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/write/level_file.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

constexpr auto published_keys =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"title", "name"},
                                                                  {"name", "name"},
                                                                  {"author", "author"},
                                                                  {"comment", "notes"},
                                                                  {"comments", "notes"},
                                                                  {"notes", "notes"},
                                                                  {"collection", "collection"},
                                                                  {"set", "collection"},
                                                                  {"email", "email"},
                                                                  {"homepage", "url"},
                                                                  {"url", "url"},
                                                                  {"copyright", "other"},
                                                                  {"date", "other"},
                                                                  {"http", "other"},
                                                                  {"https", "other"}});

bool is_lower_case(const Line& line) {
  return line.text.front() >= 'a' && line.text.front() <= 'z';
}

/// Adds the lines of moves that lie ahead.
void take_moves(Key& key, LineReader& lines) {
  for (auto line = lines.peek(); line && is_moves(line->text); line = lines.peek()) {
    key.long_value = {key.value.empty() ? line->offset : key.span().value.begin, line->span().end};
    key.value += line->text;
    lines.next();
  }
}

/// Adds the lines down to `Comment-End:`, if there is one.
void take_comment(Key& key, LineReader& lines) {
  constexpr int most_lines = 1000;
  const LineReader::Mark here = lines.mark();
  std::string block = key.value;
  auto line = lines.next();
  for (int left = most_lines; line && left > 0; --left, line = lines.next()) {
    const std::string start = lower_case(line->text.substr(0, 11));
    if (start == "comment-end" || start == "comment_end") {
      key.value = trimmed(block);
      key.long_value = {key.span().value.begin, line->span().end};
      return;
    }
    if (start.starts_with("comment:") || (!key.value.empty() && start.starts_with("title:"))) break;
    const bool is_guarded = line->whole().starts_with("; ") && is_risky_note(line->whole().substr(2));
    block.append("\n").append(line->whole().substr(is_guarded ? 2 : 0));
  }
  lines.rewind(here);
}

/// A heading with its moves, which follow a colon or stand below it. Without any, nothing is taken.
std::optional<Remark> take_solution(const Line& line, std::string_view text, LineReader& lines) {
  const LineReader::Mark below = lines.mark();
  const std::size_t colon = text.rfind(':');
  const std::string_view value = colon != std::string_view::npos ? trimmed(text.substr(colon + 1)) : "";
  Remark remark{{"solution", "", line, line.text.substr(line.text.size())}, std::string(text)};
  if (is_moves(value))
    remark = {{"solution", std::string(value), line, value}, std::string(trimmed(text.substr(0, colon)))};
  while (value.empty() && lines.peek().value_or(line).text.empty()) lines.next();
  take_moves(remark.key, lines);
  if (!remark.key.value.empty()) return remark;
  lines.rewind(below);
  return std::nullopt;
}

Remark take_remark(const Line& line, Input& input) {
  const std::string_view text = line.text.starts_with(';') ? trimmed(line.text.substr(1)) : line.text;
  const std::string start = lower_case(text.substr(0, 20));
  const bool is_key = input.syntax.kind_of(line.text) == LineKind::key;
  if (start.starts_with("solution") || start.starts_with("best solution")) {
    if (auto remark = take_solution(line, text, input.lines)) {
      remark->is_level_key = is_lower_case(line) && is_key && !remark->key.long_value;
      return std::move(*remark);
    }
  }
  if (is_key) {
    Key key = key_of_line(line);
    if (key.name != "solution" || is_lower_case(line) || is_moves(key.value) || key.value.empty()) {
      const bool is_level_key = is_lower_case(line) && key.name != "author";
      return {.key = std::move(key), .heading = "Solution", .is_level_key = is_level_key};
    }
  }
  if (is_moves(text)) {
    Remark remark{{"moves", std::string(text), line, text}};
    take_moves(remark.key, input.lines);
    return remark;
  }
  if (text.starts_with("::") || start.starts_with("date of ") || start.starts_with("date created"))
    return {{"other", "", line, text}};
  const auto pair = split_key(text);
  const auto* known =
      std::ranges::find_if(published_keys, [&](const auto& key) { return pair && key.first == pair->key; });
  if (!pair || known == published_keys.end()) {
    const std::string_view words = title_of(text);
    return {{"", std::string(words), line, words.empty() ? text : words}};
  }
  const std::string_view typed = pair->value.empty() ? text.substr(text.size()) : pair->value;
  Remark remark{{std::string(known->second), decode_value(typed), line, typed}};
  if (pair->key == "comment" && remark.key.value == typed) take_comment(remark.key, input.lines);
  return remark;
}

bool opens_document(Input& input) {
  const LineReader::Mark here = input.lines.mark();
  return std::ranges::any_of(std::array{&json_format(), &csv_format(), &tmx_format(), &slc_format()},
                             [&](const FileFormat* format) {
                               const bool opens = format->opens(input);
                               input.lines.rewind(here);
                               return opens;
                             });
}

/// `Level: 3` is also a title here, so it is the game that owns such a line that has to tell.
bool starts_other_board(const Line& line, Input& input) {
  Draft trial;
  const LineReader::Mark here = input.lines.mark();
  const bool is_level = std::ranges::any_of(input.syntax.formats, [&](const FileFormat* format) {
    return format->kind_of(line.text) == LineKind::directive && format->read(line, trial, input).has_value();
  });
  input.lines.rewind(here);
  return is_level;
}

/// Whether a line, just taken, shows that the collection has ended, and a file of another kind is joined to
/// it.
bool is_of_other_format(const Line& line, std::string_view above, bool follows_level_key, Input& input) {
  const Syntax& syntax = input.syntax;
  const std::string_view text = line.text;
  if (const auto pair = split_key(text); pair && pair->key == "game")
    return game_named(syntax.games, key_of_line(line).value) != &game();
  // A title or a comment may be anything, even a link.
  if (const auto pair = split_key(text); pair && (pair->key == "title" || pair->key.starts_with("comment")))
    return false;
  const LineKind kind = syntax.kind_of(text);
  if (kind == LineKind::fence || kind == LineKind::link) return true;
  const std::string_view below = input.lines.peek().value_or(Line{}).text;
  if (kind == LineKind::size) return follows_level_key || is_row(below);
  if (kind == LineKind::key || text.starts_with(';') || text.starts_with("::")) return false;
  // The caption that `show` prints starts with the game.
  if (find_game(syntax.games, text.substr(0, text.find(' '))) != nullptr &&
      text.find(" · ") != std::string_view::npos)
    return true;
  if (kind == LineKind::directive) return starts_other_board(line, input);
  if (follows_level_key && !is_moves(text) && syntax.begins_board(text, below, true)) return true;
  const std::string row = spaced_row(text).value_or(SpacedRow{std::string(text)}).tiles;
  // A dotted line or a banner has no letter; an address has too many.
  return std::ranges::any_of(row, [](char c) { return fold_tile(c) >= 'A' && fold_tile(c) <= 'Z'; }) &&
         syntax.is_unmistakable_row(row, above);
}

}  // namespace

std::size_t Gap::paragraph_of(std::size_t remark) const {
  while (remark > 0 && !remarks[remark].starts_paragraph) --remark;
  return remark;
}

bool is_moves(std::string_view text) {
  return text.find_first_not_of("lurdLURD0123456789() *[]{}") == std::string_view::npos &&
         text.find_first_of("lurdLURD") != std::string_view::npos;
}

bool is_risky_note(std::string_view line) {
  while (line.starts_with("; ")) line.remove_prefix(2);
  line = trimmed(line);
  const std::string key = split_key(line).value_or(KeyValue{}).key;
  // Other programs have more letters for tiles than we do.
  const bool could_be_row =
      !line.empty() && line.find_first_not_of("#@+$*.-_ pPbBmMoW0123456789()|") == std::string_view::npos;
  return could_be_row || is_row(line) || is_moves(line) || lower_case(line).starts_with("comment") ||
         key == "title" || key == "author" || key == "game";
}

Gap take_gap(Input& input) {
  constexpr int most_lines = 2000;
  // Many lines that could be rows are more likely broken boards than ornaments.
  constexpr int most_row_like_lines = 12;
  LineReader& lines = input.lines;
  Gap gap;
  int row_like_lines = 0;
  std::string_view above;
  bool follows_blank = false;
  for (int count = 0; gap.end == Gap::End::file; ++count) {
    const LineReader::Mark before = lines.mark();
    if (opens_document(input)) {
      gap.end = Gap::End::other_format;
      gap.touches_end = false;
      break;
    }
    const std::optional<Line> line = lines.next();
    if (!line) break;
    // In a run of comments, one without words is their blank line.
    if (line->text.find_first_not_of(';') == std::string_view::npos) {
      follows_blank = true;
      above = {};
      continue;
    }
    gap.touches_end = !follows_blank;
    const bool is_underline = !above.empty() && is_dashes(line->text);
    const bool follows_level_key = !gap.remarks.empty() && gap.remarks.back().is_level_key;
    row_like_lines += line->text.find_first_of(".#") == 0 ? 1 : 0;
    if (!is_underline && starts_board(*line, input)) {
      gap.end = Gap::End::board;
    } else if (count >= most_lines || row_like_lines > most_row_like_lines ||
               is_of_other_format(*line, above, follows_level_key, input)) {
      gap.end = Gap::End::other_format;
    } else {
      Remark& remark = gap.remarks.emplace_back(take_remark(*line, input));
      remark.is_comment = input.syntax.is_comment(line->text) || line->text.starts_with(';');
      remark.starts_paragraph = std::exchange(follows_blank, false);
      remark.end = lines.mark();
      above = line->text;
    }
    if (gap.end != Gap::End::file) lines.rewind(before);
  }
  return gap;
}

}  // namespace levelsmith::sokoban
