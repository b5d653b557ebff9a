#include "formats/read/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/file_format.hpp"
#include "formats/read/draft.hpp"
#include "formats/write/diagnostic_text.hpp"

namespace levelsmith {

namespace {

bool is_binary(std::string_view sample) {
  return sample.find('\0') != std::string_view::npos;
}

/// Whether the start of a file holds a link, a board or a `game:` line.
bool shows_a_level(std::string_view start_of_file, Games games) {
  Input input{LineReader(bytes_of(start_of_file)), Syntax(games)};
  std::string above;
  Draft draft;
  while (const auto line = input.lines.peek()) {
    // Records are left out, so that a pack may lie beside the levels that it was made from.
    if (std::ranges::count(input.syntax.formats, &format_ahead(input)) > 0) return true;
    input.lines.next();
    if (const auto entries = read_by_format(*line, draft, input); entries && !entries->empty()) return true;
    const auto pair = split_key(line->text);
    if (pair && pair->key == "game" && game_named(games, pair->value) != nullptr) return true;
    if (pair && pair->key == "par" && whole_number(pair->value)) return true;
    const std::string row = spaced_row(line->text).value_or(SpacedRow{std::string(line->text)}).tiles;
    if (input.syntax.is_unmistakable_row(row, above)) return true;
    above = row;
  }
  return false;
}

}  // namespace

class LevelReader::Parser {
 public:
  explicit Parser(Input input) : input_(std::move(input)) {}

  bool is_plainly_not_levels() {
    try {
      const std::string_view sample = lines_.ahead(sample_bytes);
      // A game's exported page, like a pack, may lie beside what it was made from.
      if (!is_binary(sample) && format_ahead(input_).about.holds_rules)
        return trimmed(sample).starts_with('<');
      input_.searched_lines = 0;
      if (!is_binary(sample)) return !shows_a_level(sample, input_.syntax.games);
      // A board saved as UTF-16 deserves its error.
      std::string narrowed(sample);
      std::erase_if(narrowed, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0xfe; });
      return !(sample.starts_with("\xff\xfe") || sample.starts_with("\xfe\xff")) ||
             !shows_a_level(narrowed, input_.syntax.games);
    } catch (const InputError&) {
      return false;
    }
  }

  std::optional<Entry> next() {
    if (ended_) return std::nullopt;
    try {
      const bool is_first = !std::exchange(started_, true);
      if (is_first && is_binary(lines_.ahead(sample_bytes))) {
        return last_fault("not-text", "this is not UTF-8 text; if it is a level, save it as UTF-8", 1);
      }
      // After a pause, the stream may simply end.
      const bool has_text = is_first && !trimmed(lines_.ahead(sample_bytes)).empty();
      if (auto entry = read_entry()) return entry;
      ended_ = true;
      if (is_first && !input_.is_counted && (input_.first_unread_line == 1 || has_text))
        return last_fault("no-level", "no board or link was found", input_.first_unread_line);
      return std::nullopt;
    } catch (const BadRecord& error) {
      return file_fault(input_.file, "unreadable-input", error.what(), error.line());
    } catch (const LevelTooLong& error) {
      return last_fault("too-large", error.what(), input_.first_unread_line);
    } catch (const InputError& error) {
      return last_fault("unreadable-input", error.what(), 0);
    }
  }

  void resume() {
    lines_.resume();
    started_ = ended_ = false;
  }

 private:
  Entry last_fault(std::string_view code, std::string message, int line) {
    ended_ = true;
    return file_fault(input_.file, code, std::move(message), line);
  }

  /// The format is decided again only where its text ends before the file does, as when files are joined.
  std::optional<Entry> read_entry() {
    lines_.forget();
    input_.first_unread_line = lines_.mark().lines_before + 1;
    while (true) {
      if (auto entry = source_ ? source_() : std::nullopt) return entry;
      if (lines_.ahead(1).empty()) return std::nullopt;
      source_ = {};
      input_.syntax.expect(input_.forced_game);
      source_ = format_ahead(input_).reader(input_);
    }
  }

  Input input_;
  LineReader& lines_ = input_.lines;
  EntrySource source_;
  bool started_ = false;
  bool ended_ = false;
};

LevelReader::LevelReader(ByteSource source, std::string file, Catalog& catalog, const Game* game,
                         Layouts layouts)
    : parser_(std::make_unique<Parser>(Input{LineReader(std::move(source)), Syntax(catalog), std::move(file),
                                             game, layouts == Layouts::kept, &catalog})) {}
LevelReader::LevelReader(LevelReader&& other) noexcept = default;
LevelReader& LevelReader::operator=(LevelReader&& other) noexcept = default;
LevelReader::~LevelReader() = default;

bool LevelReader::is_plainly_not_levels() {
  return parser_->is_plainly_not_levels();
}

std::optional<Entry> LevelReader::next() {
  return parser_->next();
}

void LevelReader::resume() {
  parser_->resume();
}

ByteSource bytes_of(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

std::vector<Entry> read_entries(std::string_view text, Catalog& catalog, const Game* game) {
  std::vector<Entry> entries;
  LevelReader reader(bytes_of(text), "<text>", catalog, game);
  while (auto entry = reader.next()) entries.push_back(std::move(*entry));
  return entries;
}

Level only_level(std::vector<Entry> entries) {
  for (const Entry& entry : entries) {
    if (entry.playable) continue;
    std::string findings;
    for (const Diagnostic& diagnostic : entry.diagnostics)
      findings += diagnostic_text(entry.origin.file, diagnostic);
    throw InputError(std::string(trimmed(findings)));
  }
  if (entries.size() != 1)
    throw InputError(fmt::format("expected one level, but the text has {}", entries.size()));
  return std::move(entries.front().level);
}

bool is_link(std::string_view text, Games games) {
  return Syntax(games).kind_of(trimmed(text)) == LineKind::link;
}

}  // namespace levelsmith
