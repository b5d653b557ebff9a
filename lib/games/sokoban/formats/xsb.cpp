// By the SOK format, a line that stands alone above a board is its title, whatever it says. So the keys that
// we write never stand alone.
#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "formats/save/level_lines.hpp"
#include "formats/write/level_file.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

/// Notes that a block would change, by its trimming or by a terminal's, are one encoded line.
std::string comment_lines(const std::string& notes) {
  constexpr std::size_t most_lines = 500;
  const std::vector<std::string> lines = split_lines(notes);
  const auto is_plain = [](const std::string& line) {
    return trimmed_right(line) == line && terminal_safe(line) == line;
  };
  if (notes.empty()) return fmt::format("Comment: {}\n", no_text);
  if (trimmed(notes) != notes || !std::ranges::all_of(lines, is_plain) || lines.size() > most_lines)
    return fmt::format("Comment: {}\n", encode_value(notes));
  std::string text = "Comment:\n";
  for (const std::string& line : lines) text += fmt::format("{}{}\n", is_risky_note(line) ? "; " : "", line);
  return text + "Comment-End:\n";
}

std::string wrapped_moves(std::string_view moves) {
  constexpr std::size_t moves_in_line = 70;
  std::string text;
  while (!moves.empty()) {
    // A count stays with what it counts.
    const std::size_t end =
        std::min(moves.find_first_of("lurdLURD", moves_in_line - 1), moves.size() - 1) + 1;
    const bool is_last = !is_moves(moves.substr(end));
    text.append(moves.substr(0, is_last ? moves.size() : end)).append("\n");
    moves.remove_prefix(is_last ? moves.size() : end);
  }
  return text;
}

std::string published_lines(const KeyChange& key) {
  if (key.name == "notes") return comment_lines(key.value);
  if (key.name == "solution") return "\nSolution\n" + wrapped_moves(key.value);
  const std::string_view name = key.name == "name"     ? "Title"
                                : key.name == "author" ? "Author"
                                : key.name == "text"   ? "Text"
                                : key.name == "par"    ? "Par"
                                                       : "Requires";
  if (key.value.empty() && !key.is_forced) return fmt::format("{}:\n", name);
  return fmt::format("{}: {}\n", name, key.value.empty() ? std::string(no_text) : encode_value(key.value));
}

/// Below a board: a paragraph of keys, and then the solution. A lone author has the title for company, or
/// else a comment.
std::string text_below(std::vector<KeyChange> keys, const std::optional<std::string>& title) {
  std::erase_if(keys, [](const KeyChange& key) { return key.name == "game"; });
  const auto has = [&](std::string_view name) {
    return std::ranges::count(keys, name, &KeyChange::name) > 0;
  };
  const bool is_alone =
      keys.size() == (has("solution") ? 2 : 1) && !keys.empty() && keys.front().name != "solution";
  if (is_alone && has("author")) {
    if (title) keys.insert(keys.begin(), {"name", *title});
  } else if (is_alone) {
    keys.insert(keys.begin() + (has("name") ? 1 : 0), {"author"});
  }
  std::string text = keys.empty() || keys.front().name == "solution" ? "" : "\n";
  for (const KeyChange& key : keys)
    text += published_lines(key) +
            (is_alone && !title && key.name == "author" && !key.value.empty() ? "::\n" : "");
  return text;
}

bool has_title_above(const TextLayout& layout) {
  const KeySpan* title = layout.find_key("name");
  return title != nullptr && title->whole.begin < layout.whole.begin;
}

/// Adds lines below the one that holds a byte, and keeps them apart from what follows if they are a
/// paragraph.
void insert_below(std::size_t at, const std::string& lines, TextEdit& text) {
  const std::size_t next = text.next_line(at);
  const bool touches_next = !trimmed(text[text.line_at(next)]).empty() && lines.starts_with('\n');
  if (!lines.empty()) text.insert(next, lines + (touches_next ? "\n" : ""));
}

/// False if the key is left to be added anew.
bool rewrite_published_key(const TextLayout& layout, const KeyChange& key, TextEdit& text) {
  const KeySpan* old = layout.find_key(key.name);
  if (old == nullptr) return key.value.empty() && !key.is_forced;
  const std::string_view typed = text[old->whole];
  const bool is_one_line = text.line_at(old->whole.begin).end >= old->whole.end;
  const bool is_key_line = is_one_line && old->value.begin > old->whole.begin;
  if (key.name == "notes" && !(is_key_line && lower_case(typed).starts_with("notes"))) {
    for (const KeySpan& notes : layout.keys) {
      if (notes.name != "notes") continue;
      const bool is_replaced = &notes == old && (!key.value.empty() || key.is_forced);
      text.replace({text.line_at(notes.whole.begin).begin, text.next_line(notes.whole.end)},
                   is_replaced ? comment_lines(key.value) : "");
    }
  } else if (key.name == "solution" && !is_key_line && key.value.empty()) {
    text.remove_lines(old->whole);
  } else if (key.name == "solution" && !is_key_line) {
    // Moves that do not win are a solution only if they are called one.
    if (key.is_forced && lower_case(typed).find("solution") == std::string::npos)
      text.insert(old->whole.begin, old->whole.begin < old->value.begin ? "Solution " : "Solution\n");
    text.replace(old->value, trimmed(wrapped_moves(key.value)));
  } else if (key.value.empty() && !key.is_forced && (key.name == "name" || key.name == "author") &&
             typed.front() < 'a') {
    // The empty key keeps its neighbour company.
    text.replace(
        {old->whole.begin + trimmed_right(text[{old->whole.begin, old->value.begin}]).size(), old->value.end},
        "");
  } else {
    rewrite_key(layout, key, text);
  }
  return true;
}

struct XsbFormat final : CollectionFormat {
  XsbFormat() : CollectionFormat({"xsb", "an XSB file", {".xsb", ".sok"}, {"par", "requires"}}) {}

  bool opens(Input& input) const override { return opens_collection(input); }
  EntrySource reader(Input& input) const override { return collection_reader(input); }

  std::optional<std::vector<Entry>> read(const Line& line, Draft& draft, Input& input) const override {
    return rows_format().read(line, draft, input);
  }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    require_sokoban(change.level);
    const TextLayout& layout = *entry.layout;
    if (change.redraws) rewrite_rows(entry, change.level, text);
    std::vector<KeyChange> added;
    for (const KeyChange& key : change.without("game").keys) {
      if (!rewrite_title(layout, key, text) && !rewrite_published_key(layout, key, text))
        added.push_back(key);
    }
    std::string solution;
    if (!added.empty() && added.back().name == "solution") {
      solution = published_lines(added.back());
      added.pop_back();
    }
    add_keys(entry, change, std::move(added), text);
    insert_below(layout.whole.end, solution, text);
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    // Under any other name, a file may go on in another format.
    if (change.level.game != &game() && !names(change.file)) return FileFormat::append(last, change, text);
    require_sokoban(change.level);
    const KeyChange* name = change.find("name");
    const bool are_titles_above =
        (name != nullptr && name->is_forced) || (last != nullptr && has_title_above(*last->layout));
    const bool goes_above = name != nullptr && are_titles_above;
    const std::string rows = drawn_text(change.level);
    text.add_paragraph((goes_above ? published_lines(*name) + (rows.starts_with('-') ? "\n" : "") : "") +
                       rows +
                       text_below((goes_above ? change.without("name") : change).keys,
                                  are_titles_above ? std::nullopt : std::optional(change.level.name)));
  }

  [[nodiscard]] std::string opening(const Collection& collection) const override {
    std::string text;
    for (const auto& [name, value] :
         {std::pair{"Collection", collection.title}, {"Email", collection.email}, {"URL", collection.url}}) {
      if (!value.empty()) text += fmt::format("{}: {}\n", name, encode_value(value));
    }
    if (!collection.description.empty()) text += comment_lines(collection.description);
    // Each level names its own author, as one in the header would also be that of the levels that have none.
    return text.empty() ? text : text + "Author:\n::\n\n";
  }

  [[nodiscard]] std::string write(const Level& level, std::size_t index) const override {
    std::vector<KeyChange> keys;
    for (const std::string_view key : {"name", "author", "text", "notes", "solution"}) {
      if (std::string value = value_of(level, key); !value.empty()) keys.push_back({key, std::move(value)});
    }
    return (index > 0 ? "\n" : "") + drawn_text(level) + text_below(std::move(keys), level.name);
  }

  [[nodiscard]] std::string write_saved_game(const SavedGame& saved) const override {
    return fmt::format("\n{}\n{}", saved.title.empty() ? "Saved game" : terminal_safe(saved.title),
                       wrapped_moves(saved.moves));
  }

  /// So that the last level's keys never touch the first board of a file that is joined to this one.
  [[nodiscard]] std::string closing() const override { return "\n"; }

 private:
  /// They join the keys below the board, or else start a paragraph there.
  static void add_keys(const Entry& entry, const Change& change, std::vector<KeyChange> keys,
                       TextEdit& text) {
    const TextLayout& layout = *entry.layout;
    if (!keys.empty() && keys.front().name == "name" && keys.front().is_forced &&
        !keys.front().value.empty()) {
      // Below the board it was taken for the next one's, so this file has its titles above.
      if (!layout.title) {
        text.insert(text.line_at(layout.whole.begin).begin, published_lines(keys.front()));
        keys.erase(keys.begin());
      }
    }
    if (layout.key_line > 0) {
      for (const KeyChange& key : keys) insert_below(layout.key_line, published_lines(key), text);
      return;
    }
    const bool has_title_below = layout.title && layout.title->begin > layout.whole.begin;
    const std::string lines = text_below(
        std::move(keys), has_title_above(layout) ? std::nullopt : std::optional(change.level.name));
    insert_below(has_title_below ? layout.title->end : layout.rows.back().end, lines, text);
  }
};

}  // namespace

std::optional<std::string> CollectionFormat::obstacle(const Level& level) const {
  if (level.game == &game()) return std::nullopt;
  return fmt::format("it has only the tiles of Sokoban, not those of {}", level.game->name());
}

void CollectionFormat::require_sokoban(const Level& level) const {
  if (const auto reason = obstacle(level))
    throw InputError(fmt::format("{} cannot hold this level, as {}", about.noun, *reason));
}

const FileFormat& xsb_format() {
  static const XsbFormat format;
  return format;
}

}  // namespace levelsmith::sokoban
