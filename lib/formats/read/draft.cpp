#include "formats/read/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"

namespace levelsmith {

namespace {

/// Whether the line, just taken, is a further row of the draft's board.
bool continues_board(const Line& line, const Draft& draft, Input& input) {
  const std::string_view last_row = draft.rows.back().text;
  const bool has_all_rows = draft.size && std::cmp_greater_equal(draft.rows.size(), draft.size->size.rows);
  if (line.text == tilde_fence && last_row.size() == tilde_fence.size() && !has_all_rows) {
    // Within a fence, the last such line closes it.
    const auto below = input.lines.peek();
    return input.open_fence == 0 || (below && below->text.size() == tilde_fence.size());
  }
  if (input.syntax.kind_of(line.text) != LineKind::other) return false;
  if (!has_all_rows) return true;
  // Past the announced rows come the next file's count, or words.
  if (!parse_count_line(line.text)) return input.syntax.begins_board(line.text, last_row, false);
  const auto after = input.lines.peek_past_blanks();
  return !after || !parse_size_line(after->text);
}

/// A size line allows blank lines among the rows.
bool more_rows_follow_blanks(const Draft& draft, Input& input) {
  if (!draft.size || std::cmp_greater_equal(draft.rows.size(), draft.size->size.rows)) return false;
  const auto line = input.lines.peek_past_blanks();
  return line && input.syntax.kind_of(line->text) == LineKind::other &&
         input.syntax.begins_board(line->text, draft.rows.back().text, false);
}

}  // namespace

Line Draft::keep(std::string text, int line) {
  const std::string_view whole = kept.emplace_front(std::move(text));
  return {whole, whole.substr(0, 0), line};
}

void Draft::begin_at(const Line& line) {
  if (start.line == 0) start = line.place();
}

void Draft::add_key(const Line& line) {
  constexpr std::size_t most_keys = 200;
  if (keys.size() == most_keys) {
    throw LevelTooLong(
        fmt::format("no board follows {} keys, so the rest of the file is not read", most_keys));
  }
  begin_at(line);
  keys.push_back(key_of_line(line));
}

void Draft::add_field(std::string_view name, std::string value, int line) {
  keys.push_back({std::string(name), std::move(value), {.number = line}});
}

const Key* Draft::find_key(std::string_view name) const {
  const auto found = std::ranges::find(keys, name, &Key::name);
  return found != keys.end() ? &*found : nullptr;
}

const Game* named_game(const Draft& draft, const Input& input) {
  if (input.forced_game != nullptr) return input.forced_game;
  const Key* key = draft.find_key("game");
  return key != nullptr ? game_named(input.syntax.games, key->value) : nullptr;
}

void Draft::add_words(const Line& line, const Syntax& syntax) {
  const std::string_view words = title_of(line.text);
  if (words.empty()) return;
  const bool continues_paragraph = std::exchange(last_words_line, line.number) == line.number - 1;
  const bool heading = syntax.is_heading(line.text);
  const bool outranks_title = heading && !title_is_heading;
  if (!outranks_title && (continues_paragraph || heading != title_is_heading)) return;
  title = words;
  layout.title = syntax.is_comment(line.text) ? std::nullopt : std::optional(line.span_of(words));
  title_is_heading = heading;
  if (!promises_board) start = line.place();
}

bool gather_caption(const Line& title, Draft& draft, Input& input) {
  constexpr std::string_view dot = " · ";
  const auto line = input.lines.peek();
  if (!line || !draft.keys.empty()) return false;
  const std::string_view first = line->text.substr(0, line->text.find(dot));
  const std::string_view game = first.substr(0, first.find(' '));
  if (find_game(input.syntax.games, game) == nullptr || !parse_size_line(trimmed(first.substr(game.size()))))
    return false;
  draft.add_field("game", std::string(game), line->number);
  draft.keys.back().long_value = line->span_of(game);
  draft.layout.size = line->span_of(trimmed(first.substr(game.size())));
  std::string_view rest = line->text.substr(first.size());
  for (const auto& [mark, key] :
       {std::pair<std::string_view, const char*>{" · by ", "author"}, {" · par ", "par"}}) {
    const std::size_t at = rest.find(mark);
    if (at == std::string_view::npos) continue;
    const std::string_view part = rest.substr(at);
    const std::string_view value = part.substr(mark.size());
    draft.keys.push_back(
        {key, std::string(value), {part, {}, line->number, line->span_of(part).begin}, value});
    rest = rest.substr(0, at);
  }
  draft.title = title.text;
  draft.layout.title = title.span();
  draft.start = title.place();
  input.lines.next();
  return true;
}

void gather_board(const Line& first, Draft& draft, Input& input) {
  draft.begin_at(first);
  LineReader::Mark below;
  std::optional<Line> line = first;
  do {
    line->text = input.syntax.without_comment(line->text);
    if (draft.rows.empty() || (!line->text.empty() && draft.rows.size() <= max_board_side))
      draft.rows.push_back(*line);
    below = input.lines.mark();
    line = input.lines.next();
    if (line && line->text.empty() && more_rows_follow_blanks(draft, input))
      line = input.lines.next_past_blanks();
  } while (line && continues_board(*line, draft, input));
  input.lines.rewind(below);
  for (const Line& row : draft.rows) draft.layout.rows.push_back(row.span());
  draft.layout.key_line = (draft.size ? draft.size->line : first).offset;
  gather_keys_below(draft, input);
}

void gather_keys_below(Draft& draft, Input& input) {
  constexpr std::size_t most_keys = 100;
  LineReader& lines = input.lines;
  const LineReader::Mark below_board = lines.mark();
  std::vector<Line> keys;
  auto line = lines.peek();
  for (; line && input.syntax.kind_of(line->text) == LineKind::key && keys.size() < most_keys;
       line = lines.peek()) {
    keys.push_back(*line);
    lines.next();
  }
  if (!line || input.syntax.kind_of(line->text) == LineKind::blank || line->text == "```") {
    std::ranges::transform(keys, std::back_inserter(draft.keys), key_of_line);
  } else {
    lines.rewind(below_board);
  }
}

}  // namespace levelsmith
