#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/core/text.hpp"
#include "formats/read/draft.hpp"
#include "formats/save/level_lines.hpp"
#include "games/snakebird/formats/formats.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

namespace {

/// Parts of a line.
struct Link {
  bool is_snakefall = true;
  /// With the page's address, if it has one.
  std::string_view whole;
  /// What describes the level and its replay: the end of `whole`.
  std::string_view content;
};

/// As `6b5Ebb` does.
bool starts_like_anhinga(std::string_view text) {
  for (const char separator : {'b', 'E'}) {
    const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    if (digits == 0 || digits == text.size() || text[digits] != separator) return false;
    text.remove_prefix(digits + 1);
  }
  return true;
}

std::size_t snakefall_key_length(std::string_view text) {
  for (const std::string_view key : {"level=", "sv="}) {
    if (text.starts_with(key)) return key.size();
  }
  return 0;
}

Link link_around(std::string_view text, bool is_snakefall, std::size_t hash, std::size_t content) {
  const std::size_t begin = text.find_last_of(" \t(<\"'`,;|", hash) + 1;
  std::size_t end = std::min(text.find_first_of(" \t)>]\"'`,|", content), text.size());
  while (end > content && std::string_view(".;!").find(text[end - 1]) != std::string_view::npos) --end;
  return {is_snakefall, text.substr(begin, end - begin), text.substr(content, end - content)};
}

/// The first link in a trimmed line.
std::optional<Link> find_link(std::string_view text) {
  const std::string_view bare = text.substr(snakefall_key_length(text));
  if (bare.starts_with(current_tag) || bare.starts_with(old_tag)) {
    return Link{true, text, bare};
  }
  if (starts_like_anhinga(text)) return Link{false, text, text};
  for (auto hash = text.find('#'); hash != std::string_view::npos; hash = text.find('#', hash + 1)) {
    const std::string_view after = text.substr(hash + 1);
    if (const std::size_t key = snakefall_key_length(after)) {
      return link_around(text, true, hash, hash + 1 + key);
    }
    if (starts_like_anhinga(after) || text.substr(0, hash).ends_with("snakebird/play.html")) {
      return link_around(text, false, hash, hash + 1);
    }
  }
  return std::nullopt;
}

/// Undoes the `%23` and `&amp;` that chat programs and web pages put into links.
std::string unescaped_link(std::string_view link) {
  std::string plain;
  while (!link.empty()) {
    unsigned char byte = 0;
    const bool is_percent_code =
        link.size() >= 3 && link.front() == '%' &&
        std::from_chars(link.data() + 1, link.data() + 3, byte, 16).ptr == link.data() + 3;
    plain += is_percent_code ? static_cast<char>(byte) : link.front();
    link.remove_prefix(is_percent_code ? 3 : link.starts_with("&amp;") ? 5 : 1);
  }
  return plain;
}

/// As `s0 ?7&6 /` does.
bool starts_like_object(std::string_view text) {
  const std::size_t mark = text.find('?');
  return text.starts_with("#replay=") ||
         (mark != std::string_view::npos && mark > 0 && whole_number(trimmed(text.substr(1, mark - 1))));
}

/// Whether the line is the next part of a link that a mail program broke, rather than a title below a whole
/// one.
bool continues_wrapped_link(std::string_view link, std::string_view text) {
  const auto is_link_character = [](char c) {
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
           std::string_view("*&?/#=").find(c) != std::string_view::npos;
  };
  if (!std::ranges::all_of(text, is_link_character) || text.starts_with("**") || text.starts_with("//"))
    return false;
  const auto has = [&](std::string_view marks) {
    return text.find_first_of(marks) != std::string_view::npos;
  };
  const std::size_t replay = link.find('#');
  if (replay == std::string_view::npos) {
    return link.ends_with('/') ? starts_like_object(text) : has("*&/") || parse_count_line(text);
  }
  if (link.find('&', replay) == std::string_view::npos) return has("&");
  const bool is_only_moves = text.find_first_not_of("udlr0123456789") == std::string_view::npos;
  return has("*") || (is_only_moves && !parse_count_line(text));
}

/// The link's content, with the lines that continue it: Snakefall's long form, or a link wrapped in a mail.
std::string gather_link(const Link& link, Span& span, Input& input) {
  LineReader& lines = input.lines;
  std::string content(link.content);
  if (!link.is_snakefall) return content;
  const bool may_be_long_form = link.whole.data() == link.content.data();
  bool has_replay = content.find('#') != std::string::npos;
  for (int last_line = lines.mark().lines_before;;) {
    const auto line = may_be_long_form ? lines.peek_past_blanks() : lines.peek();
    const LineKind kind = line ? input.syntax.kind_of(line->text) : LineKind::blank;
    if (!line || (kind != LineKind::other && kind != LineKind::size)) break;
    const bool is_unfinished = !has_replay && !content.ends_with('/');
    const bool is_adjacent = line->number == last_line + 1;
    if (!(may_be_long_form && (is_unfinished || starts_like_object(line->text))) &&
        !(is_adjacent && continues_wrapped_link(content, line->text))) {
      break;
    }
    // A break inside a run would split it, and only the long form is without runs.
    const std::string_view end =
        std::string_view(content).substr(std::max<std::size_t>(content.size(), 2) - 2);
    if (may_be_long_form && !has_replay && end.find('*') == std::string_view::npos) {
      content.append(line->number - last_line, '\n').append(line->indent.size(), ' ');
    }
    content += line->text;
    span.end = line->span().end;
    has_replay = has_replay || line->text.find('#') != std::string_view::npos;
    last_line = line->number;
    lines.next_past_blanks();
  }
  return content;
}

void read_replay_piece(Entry& entry, std::string_view piece, Place place) {
  constexpr std::string_view key = "#replay=";
  try {
    if (!piece.starts_with(key)) throw InputError(fmt::format("only '{}' can follow the level", key));
    Moves moves = read_snakefall_replay(piece.substr(key.size()), entry.level.board);
    if (!moves.empty()) entry.level.given_solution = std::move(moves);
    entry.origin.solution = place;
  } catch (const InputError& error) {
    entry.diagnostics.push_back({Severity::error, "unreadable-solution",
                                 fmt::format("the replay cannot be read: {}", error.what()), place.line,
                                 place.column});
  }
}

/// The content starts at `place`, and may have been joined from several lines.
void read_link_content(Entry& entry, bool is_snakefall, std::string_view content, Place place) {
  const std::string plain = unescaped_link(content);
  const std::string_view level =
      std::string_view(plain).substr(0, is_snakefall ? plain.find('#') : plain.size());
  const auto place_at = [&](std::size_t offset) {
    const std::string_view before = level.substr(0, offset);
    const auto breaks = static_cast<int>(std::ranges::count(before, '\n'));
    return Place{place.line + breaks,
                 (breaks == 0 ? place.column : 1) + count_characters(before.substr(before.rfind('\n') + 1))};
  };
  try {
    entry.level.board = is_snakefall ? read_snakefall_level(level) : read_anhinga_level(level);
    inspect_entry(entry);
  } catch (const LinkError& error) {
    const Place at = place_at(error.offset);
    const std::size_t line_start = level.substr(0, error.offset).rfind('\n') + 1;
    const std::string_view line = level.substr(line_start, level.find('\n', line_start) - line_start);
    entry.diagnostics.push_back({Severity::error, std::string(error.code), error.what(), at.line, at.column,
                                 std::string(line),
                                 count_characters(line.substr(0, error.offset - line_start))});
  }
  if (entry.playable && level.size() < plain.size()) {
    read_replay_piece(entry, std::string_view(plain).substr(level.size()), place_at(level.size()));
  }
}

/// Reads the links of Snakefall and Anhinga, and writes Snakefall's.
struct LinkFormat final : FileFormat {
  LinkFormat()
      : FileFormat({"snakefall",
                    "a Snakefall link",
                    {".links"},
                    {"name", "author", "par", "text", "notes", "requires"}}) {}

  [[nodiscard]] LineKind kind_of(std::string_view text) const override {
    return find_link(text) ? LineKind::link : LineKind::other;
  }

  std::optional<std::vector<Entry>> read(const Line& line, Draft& draft, Input& input) const override {
    if (input.syntax.kind_of(line.text) != LineKind::link) return std::nullopt;
    std::vector<Entry> entries;
    std::string_view rest = line.text;
    int column = line.place().column;
    for (auto link = find_link(rest); link; draft = {}) {
      const auto before = [&, text = rest](const char* part) { return text.substr(0, part - text.data()); };
      const auto column_of = [&](const char* part) { return column + count_characters(before(part)); };
      const std::string_view words = before(link->whole.data());
      draft.start = {line.number, column_of(link->whole.data())};
      if (const auto title = title_of(trimmed(words)); !title.empty()) {
        draft.title = title;
        draft.layout.title = line.span_of(title);
      }
      draft.layout.format = this;
      draft.layout.whole = line.span_of(link->content);
      draft.layout.key_line = line.offset;

      rest.remove_prefix(words.size() + link->whole.size());
      const std::string content =
          rest.empty() ? gather_link(*link, draft.layout.whole, input) : std::string(link->content);
      rest = trimmed(rest.substr(std::min(rest.find_first_not_of(")>\"'`.,;|"), rest.size())));
      const auto next = find_link(rest);
      if (!next) gather_keys_below(draft, input);
      entries.push_back(entry_of_format(draft, input, game(true), [&](Entry& entry) {
        read_link_content(entry, link->is_snakefall, content, {line.number, column_of(link->content.data())});
      }));
      if (next) column = column_of(rest.data());
      link = next;
    }
    return entries;
  }

  /// The replay takes the solution, unless a key has it already or the replay cannot.
  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    const TextLayout& layout = *entry.layout;
    const Level& level = change.level;
    if (const auto reason = obstacle(level)) throw InputError(*reason);
    const std::string_view old = text[layout.whole];
    if (starts_like_anhinga(old)) {
      if (change.redraws) text.replace(layout.whole, anhinga_level(level.board));
      return rewrite_keys(layout, change, text);
    }
    const std::size_t replay = layout.whole.begin + std::min({old.find('#'), old.find("%23"), old.size()});
    if (change.redraws) text.replace({layout.whole.begin, replay}, snakefall_level(level.board));
    const KeyChange* solution = change.find("solution");
    const bool is_in_link =
        solution != nullptr && !solution->is_forced && layout.find_key("solution") == nullptr;
    if (solution != nullptr)
      text.replace({replay, layout.whole.end}, is_in_link ? snakefall_replay(level) : "");
    rewrite_keys(layout, is_in_link ? change.without("solution") : change, text);
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    const Level& level = change.level;
    if (obstacle(level) || as_written(level).board != level.board)
      return FileFormat::append(last, change, text);
    const KeyChange* solution = change.find("solution");
    const bool is_in_link = solution != nullptr && !solution->is_forced;
    Change keys = is_in_link ? change.without("solution") : change;
    if (level.game == &game(true)) keys = keys.without("game");
    text.add_paragraph(key_lines(keys) + snakefall_link(is_in_link ? level : Level{level.game, level.board}) +
                       '\n');
  }

  [[nodiscard]] std::optional<std::string> obstacle(const Level& level) const override {
    if (level.game == &game(true) || level.game == &game(false)) return std::nullopt;
    return fmt::format("Snakefall has none of the tiles and rules of {}", level.game->name());
  }

  [[nodiscard]] Level as_written(Level level) const override {
    level.board = level.game->notation().contest_board(std::move(level.board));
    level.game = &game(true);
    return level;
  }

  [[nodiscard]] std::string write(const Level& level, std::size_t /*index*/) const override {
    return snakefall_link(as_written(level)) + '\n';
  }
};

}  // namespace

std::span<const FileFormat* const> Snakebird::formats() const {
  static const LinkFormat links;
  static const std::array<const FileFormat*, 2> own{&links, &solver_format()};
  return std::span(own).first(classic_ ? own.size() : 0);
}

}  // namespace levelsmith::snakebird
