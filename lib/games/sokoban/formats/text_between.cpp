#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/write/level_file.hpp"
#include "games/sokoban/formats/formats.hpp"

namespace levelsmith::sokoban {
namespace {

/// A line of words, or a key with all the lines of its value.
struct Remark {
  /// As a level file calls it; empty for words, and `other` for what no level keeps.
  std::string_view key;
  std::string text;
  int line = 0;
  bool starts_paragraph = false;
  LineReader::Mark end;
};

struct Gap {
  enum class End : std::uint8_t {
    board,
    file,
    /// A level of another game, or one with the keys of a level file.
    other_format
  };

  std::vector<Remark> remarks;
  End end = End::file;
  bool touches_end = false;

  [[nodiscard]] std::size_t last_paragraph() const {
    std::size_t last = 0;
    for (std::size_t i = 0; i < remarks.size(); ++i) last = remarks[i].starts_paragraph ? i : last;
    return last;
  }
};

constexpr auto published_keys =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"title", "name"},
                                                                  {"name", "name"},
                                                                  {"author", "author"},
                                                                  {"comment", "notes"},
                                                                  {"comments", "notes"},
                                                                  {"notes", "notes"},
                                                                  {"collection", "other"},
                                                                  {"set", "other"},
                                                                  {"copyright", "other"},
                                                                  {"email", "other"},
                                                                  {"homepage", "other"},
                                                                  {"url", "other"},
                                                                  {"date", "other"},
                                                                  {"http", "other"},
                                                                  {"https", "other"}});

bool is_moves(std::string_view text) {
  return text.find_first_not_of("lurdLURD0123456789() ") == std::string_view::npos &&
         text.find_first_of("lurdLURD") != std::string_view::npos;
}

std::string take_moves(std::string moves, LineReader& lines) {
  for (auto line = lines.peek(); line && is_moves(line->text); line = lines.peek()) {
    moves += line->text;
    lines.next();
  }
  return moves;
}

/// The lines down to `Comment-End:`, if there is one.
std::string take_comment(std::string comment, LineReader& lines) {
  constexpr int most_lines = 1000;
  const LineReader::Mark here = lines.mark();
  std::string block = comment;
  auto line = lines.next();
  for (int left = most_lines; line && left > 0; --left, line = lines.next()) {
    const std::string start = lower_case(line->text.substr(0, 11));
    if (start == "comment-end" || start == "comment_end") return std::string(trimmed(block));
    if (start.starts_with("comment:") || (!comment.empty() && start.starts_with("title:"))) break;
    block.append("\n").append(line->whole());
  }
  lines.rewind(here);
  return comment;
}

Remark take_remark(const Line& line, LineReader& lines) {
  const std::string_view text = line.text.starts_with(';') ? trimmed(line.text.substr(1)) : line.text;
  const std::string start = lower_case(text.substr(0, 20));
  if (start.starts_with("solution") || start.starts_with("best solution")) {
    const std::string_view value = trimmed(text.substr(text.rfind(':') + 1));
    if (std::string moves = take_moves(is_moves(value) ? std::string(value) : "", lines); !moves.empty())
      return {"solution", std::move(moves)};
  }
  // Such moves may be a saved game, and are too long to spell a title by chance.
  if (is_moves(text) && text.size() > 8) return {"moves", take_moves(std::string(text), lines)};
  if (text.starts_with("::") || start.starts_with("date of ") || start.starts_with("date created"))
    return {"other"};
  if (const auto pair = split_key(text)) {
    const auto* known =
        std::ranges::find_if(published_keys, [&](const auto& key) { return key.first == pair->key; });
    if (pair->key == "comment") return {"notes", take_comment(std::string(pair->value), lines)};
    if (known != published_keys.end()) return {known->second, decode_value(pair->value)};
  }
  return {"", std::string(title_of(text))};
}

bool is_of_other_format(const Line& line, std::string_view above, Input& input) {
  const Syntax& syntax = input.syntax;
  const std::string_view text = line.text;
  const LineKind kind = syntax.kind_of(text);
  if (kind == LineKind::fence || kind == LineKind::link || text == "{") return true;
  for (const std::string_view start : {"{\"", "{ \"", "[{", "<?xml", "<SokobanLevels", "id,game,"}) {
    if (text.starts_with(start)) return true;
  }
  if (kind == LineKind::size) return is_row(input.lines.peek().value_or(Line{}).text);
  if (kind == LineKind::key) {
    const std::string key = split_key(text).value_or(KeyValue{}).key;
    if (key == "solution" && is_moves(input.lines.peek().value_or(Line{}).text)) return false;
    return text.front() >= 'a' || key == "game" || key == "par" || key == "requires";
  }
  if (text.starts_with(';') || text.starts_with("::")) return false;
  // The caption that `show` prints starts with the game.
  if (find_game(syntax.games, text.substr(0, text.find(' '))) != nullptr &&
      text.find(" · ") != std::string_view::npos)
    return true;
  if (kind == LineKind::directive) {
    // `Level: 3` is also a title here, so it is the game that owns the line that has to tell.
    Draft trial{.has_looked_ahead = true};
    const LineReader::Mark here = input.lines.mark();
    const bool is_level = std::ranges::any_of(syntax.formats, [&](const FileFormat* format) {
      return format->kind_of(text) == kind && format->read(line, trial, input).has_value();
    });
    input.lines.rewind(here);
    return is_level;
  }
  const std::string row = spaced_row(text).value_or(SpacedRow{std::string(text)}).tiles;
  // A dotted line or a banner has no letter; an address has too many.
  const auto letters =
      std::ranges::count_if(row, [](char c) { return fold_tile(c) >= 'A' && fold_tile(c) <= 'Z'; });
  return letters > 0 && syntax.is_unmistakable_row(row, above);
}

/// From `first`, just taken, on. The input is left anywhere.
Gap read_gap(std::optional<Line> first, Input& input) {
  constexpr int most_lines = 2000;
  // Many lines that could be rows are more likely broken boards than ornaments.
  constexpr int most_row_like_lines = 12;
  Gap gap;
  int row_like_lines = 0;
  std::string_view above;
  bool follows_blank = false;
  std::optional<Line> line = first;
  for (int count = 0; line; ++count, line = input.lines.next()) {
    if (line->text.empty()) {
      follows_blank = true;
      above = {};
      continue;
    }
    gap.touches_end = !follows_blank;
    const bool is_underline = !above.empty() && is_dashes(line->text);
    row_like_lines += line->text.find_first_of(".#") == 0 ? 1 : 0;
    if (!is_underline && starts_board(*line, input)) {
      gap.end = Gap::End::board;
      break;
    }
    if (count >= most_lines || row_like_lines > most_row_like_lines ||
        is_of_other_format(*line, above, input)) {
      gap.end = Gap::End::other_format;
      break;
    }
    Remark& remark = gap.remarks.emplace_back(take_remark(*line, input.lines));
    remark.line = line->number;
    remark.starts_paragraph = std::exchange(follows_blank, false);
    remark.end = input.lines.mark();
    above = line->text;
  }
  return gap;
}

/// Of two solutions the first counts, and of two names or authors the last.
void note_keys(std::span<const Remark> remarks, Draft& draft) {
  for (const Remark& remark : remarks) {
    if (remark.text.empty() || std::ranges::count(level_keys, remark.key) == 0) continue;
    const Line* earlier = remark.key == "notes" ? nullptr : draft.find_key(remark.key);
    if (earlier != nullptr && remark.key == "solution") continue;
    if (earlier != nullptr) draft.keys.erase(draft.keys.begin() + (earlier - draft.keys.data()));
    draft.add_key(remark.key, remark.text, remark.line);
  }
}

/// The first words, unless a name in quotes follows them.
void note_title(std::span<const Remark> remarks, Draft& draft) {
  for (const auto& [key, text, line, starts_paragraph, end] : remarks) {
    if (!key.empty()) continue;
    const bool is_quoted =
        text.size() > 2 && text.front() == text.back() && (text.front() == '\'' || text.front() == '"');
    if (is_quoted || draft.title.empty())
      draft.title = draft.keep(is_quoted ? text.substr(1, text.size() - 2) : text, line).text;
  }
}

/// Where keys stand apart from both boards, those below the last one show whose they are.
bool file_ends_with_row(LineReader& lines) {
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  const std::string_view rest = lines.ahead(most_bytes);
  const std::string_view text = trimmed(rest);
  return rest.size() < most_bytes && is_row(trimmed(text.substr(text.find_last_of("\r\n") + 1)));
}

/// How many of the remarks below a board are that board's.
std::size_t own_remarks(const Gap& gap, const Draft& draft, LineReader& lines) {
  const std::vector<Remark>& remarks = gap.remarks;
  const auto count_until = [&](auto stops) {
    return static_cast<std::size_t>(std::ranges::find_if(remarks, stops) - remarks.begin());
  };
  if (gap.end == Gap::End::file || remarks.empty()) return remarks.size();
  const std::size_t last = gap.last_paragraph();
  const bool is_named_above = draft.find_key("name") != nullptr;
  if (!remarks[last].starts_paragraph && gap.touches_end) {
    if (is_named_above && file_ends_with_row(lines)) return 0;
    return count_until([](const Remark& remark) { return remark.key.empty(); });
  }
  if (gap.end == Gap::End::other_format) return count_until(&Remark::starts_paragraph);
  if (!remarks[last].starts_paragraph) return remarks.size();
  const std::string_view key = remarks[last].key;
  const bool is_next_ones =
      gap.touches_end || key.empty() || (key == "name" && is_named_above && file_ends_with_row(lines));
  return is_next_ones ? last : remarks.size();
}

}  // namespace

bool take_text_above(const Line& line, Draft& draft, Input& input) {
  const Gap gap = read_gap(line, input);
  if (gap.end != Gap::End::board || gap.remarks.empty()) return false;
  const std::span<const Remark> all = gap.remarks;
  std::size_t first_own = gap.last_paragraph();
  for (std::size_t i = 0; i < all.size(); ++i) {
    // Only a header has keys that stand apart from the board and give it no title.
    const bool is_header = i < first_own || !gap.touches_end;
    if (is_header && all[i].key == "author") input.collection_author = all[i].text;
  }
  // A title may stand above a paragraph of keys.
  if (first_own > 0 && all[first_own - 1].key.empty() && all[first_own - 1].starts_paragraph &&
      !all[first_own].key.empty())
    --first_own;
  note_title(all.subspan(first_own), draft);
  note_keys(all.subspan(first_own), draft);
  input.lines.rewind(all.back().end);
  return true;
}

void take_text_below(Draft& draft, Input& input) {
  LineReader& lines = input.lines;
  const LineReader::Mark below_board = lines.mark();
  Gap gap = read_gap(lines.next(), input);
  lines.rewind(below_board);
  const std::span<Remark> own = std::span(gap.remarks).first(own_remarks(gap, draft, lines));
  if (!own.empty()) {
    lines.rewind(own.back().end);
    const bool touches_board = !own.front().starts_paragraph;
    if (touches_board && own.front().key == "moves") own.front().key = "solution";
    note_keys(own, draft);
    if (touches_board && draft.title.empty()) note_title(own.first(1), draft);
  }
  gather_keys_below(draft, input);
}

bool take_wrapped_solution(const Line& line, Draft& draft, Input& input) {
  const auto pair = split_key(line.text);
  if (!pair || pair->key != "solution" || !is_moves(input.lines.peek().value_or(Line{}).text)) return false;
  const std::string joined = take_moves(std::string(line.text), input.lines);
  const LineReader::Mark below = input.lines.mark();
  auto next = input.lines.next_past_blanks();
  for (std::size_t left = level_keys.size(); left > 0 && next && split_key(next->text); --left)
    next = input.lines.next_past_blanks();
  if (!next || !starts_board(*next, input)) return false;
  input.lines.rewind(below);
  draft.add_key(draft.keep(joined, line.number));
  draft.promises_board = true;
  return true;
}

}  // namespace levelsmith::sokoban
