#include <algorithm>

#include "engine/core/text.hpp"
#include "games/puzzlescript/formats/formats.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// The key that a line of the source holds in a comment, if it is one.
std::optional<Line> key_in_comment(std::string_view source, Span span, int number) {
  const std::string_view whole = source.substr(span.begin, span.end - span.begin);
  const std::string_view comment = trimmed(whole);
  if (!comment.starts_with(key_comment) || comment.find_first_of("()", 1) != comment.size() - 1 ||
      !comment.ends_with(')'))
    return std::nullopt;
  const std::string_view text =
      trimmed(comment.substr(key_comment.size(), comment.size() - key_comment.size() - 1));
  if (!split_key(text)) return std::nullopt;
  return Line{text, whole.substr(0, text.data() - whole.data()), number,
              static_cast<std::size_t>(text.data() - source.data())};
}

/// A game in a page stands there as a string, so its lines are not the file's, and it has no bytes to change.
Entry entry_of_script_level(const ScriptGame& game, std::size_t index, bool is_in_page, const Input& input) {
  const Script& script = game.script();
  const LevelText& level = script.levels[index];
  Draft draft{.start = {level.line, 1}, .layout = {.format = &source_format(), .index = index}};
  const std::vector<Span> comments = key_comments_of(script, index);
  int number = level.row_places.front().line - static_cast<int>(comments.size());
  for (const Span span : comments)
    draft.add_key(key_in_comment(script.source, span, number++).value_or(Line{}));
  if (draft.find_key("author") == nullptr) draft.add_field("author", script.prelude.author, level.line);
  for (const LevelText::RowPlace& row : level.row_places) {
    if (!is_in_page) draft.layout.rows.push_back({row.bytes.offset, row.bytes.offset + row.bytes.size});
  }
  return entry_of_format(draft, input, game, [&](Entry& entry) {
    for (const LevelText::RowPlace& row : level.row_places)
      entry.origin.rows.push_back({row.line, row.column});
    entry.origin.corner = entry.origin.rows.front();
    entry.level.board = game.level(index);
    inspect_entry(entry);
  });
}

}  // namespace

std::vector<Span> key_comments_of(const Script& script, std::size_t level) {
  constexpr std::size_t most_keys = 100;
  const std::string_view source = script.source;
  const auto start_of_line = [&](std::size_t at) { return source.substr(0, at).find_last_of("\r\n") + 1; };
  std::vector<Span> lines;
  for (std::size_t below = start_of_line(script.levels[level].row_places.front().bytes.offset);
       below > 0 && lines.size() < most_keys;) {
    const std::size_t end = below - (source.substr(0, below).ends_with("\r\n") ? 2 : 1);
    below = start_of_line(end);
    if (!key_in_comment(source, {below, end}, 0)) break;
    lines.insert(lines.begin(), {below, end});
  }
  return lines;
}

EntrySource read_script(Input& input) {
  const std::string_view text = input.lines.ahead(max_source_bytes + 1);
  input.lines.skip(text.size(), 1);
  try {
    const auto& game =
        dynamic_cast<const ScriptGame&>(input.catalog->add(std::make_shared<ScriptGame>(text)));
    const Script& script = game.script();
    if (script.levels.empty()) {
      Entry fault = file_fault(input.file, "no-level", "the game has no levels", 1);
      fault.level.game = &game;
      return source_of({std::move(fault)});
    }
    const auto collection =
        std::make_shared<const Collection>(Collection{script.prelude.title, script.prelude.author});
    return [&game, &input, collection, is_in_page = script.source != text,
            next = std::size_t{0}]() mutable -> std::optional<Entry> {
      if (next == game.script().levels.size()) return std::nullopt;
      Entry entry = entry_of_script_level(game, next++, is_in_page, input);
      entry.collection = collection;
      return entry;
    };
  } catch (const ScriptError& error) {
    return source_of(
        {file_fault(input.file, "bad-script", error.mistake.cause, std::max(1, error.mistake.line))});
  }
}

}  // namespace levelsmith::puzzlescript
