#include <algorithm>

#include "engine/core/text.hpp"
#include "formats/read/draft.hpp"
#include "games/puzzlescript/formats/formats.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// `first` is where the source starts in the file; empty if it stands there as a string.
Entry entry_of_script_level(const ScriptGame& game, std::size_t index, std::optional<std::size_t> first,
                            const Input& input) {
  const Script& script = game.script();
  const LevelText& level = script.levels[index];
  Draft draft{.start = {level.line, 1}, .layout = {.format = game.formats().front(), .index = index}};
  for (const LevelText::RowPlace& row : level.row_places) {
    if (first)
      draft.layout.rows.push_back({*first + row.bytes.offset, *first + row.bytes.offset + row.bytes.size});
  }
  return entry_of_format(draft, input, game, [&](Entry& entry) {
    for (const LevelText::RowPlace& row : level.row_places)
      entry.origin.rows.push_back({row.line, row.column});
    entry.origin.corner = entry.origin.rows.front();
    entry.level.author = script.prelude.author;
    entry.level.board = game.level(index);
    inspect_entry(entry);
  });
}

}  // namespace

bool opens_script(Input& input) {
  if (input.lines.mark().lines_before > 0) return false;
  // Most files can be ruled out by their start. A page has its game at the end.
  const std::string sample = lower_case(input.lines.ahead(sample_bytes));
  if (sample.find("objects") == std::string::npos && sample.find("<script") == std::string::npos)
    return false;
  return looks_like_script(input.lines.ahead(max_source_bytes - 1));
}

EntrySource read_script(Input& input, Catalog& catalog) {
  const std::size_t offset = input.lines.offset();
  const std::string_view text = input.lines.ahead(max_source_bytes + 1);
  input.lines.skip(text.size(), 1);
  try {
    const auto& game = static_cast<const ScriptGame&>(catalog.add(std::make_shared<ScriptGame>(text)));
    const Script& script = game.script();
    if (script.levels.empty())
      return source_of({file_fault(input.file, "no-level", "the game has no levels")});
    const auto collection =
        std::make_shared<const Collection>(Collection{script.prelude.title, script.prelude.author});
    const auto first = script.source == text ? std::optional(offset) : std::nullopt;
    return [&game, &input, collection, first, next = std::size_t{0}]() mutable -> std::optional<Entry> {
      if (next == game.script().levels.size()) return std::nullopt;
      Entry entry = entry_of_script_level(game, next++, first, input);
      entry.collection = collection;
      return entry;
    };
  } catch (const ScriptError& error) {
    return source_of({file_fault(input.file, "bad-script", error.mistake.cause, error.mistake.line)});
  }
}

}  // namespace levelsmith::puzzlescript
