#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "engine/core/text.hpp"
#include "formats/game_files.hpp"
#include "formats/write/level_file.hpp"
#include "games/puzzlescript/formats/formats.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Spells boards in a game's legend, and gives a new character to each cell that has none.
class LegendSpeller {
 public:
  explicit LegendSpeller(const ScriptGame& game) : game_(game), script_(game.script()) {}

  /// The level may be of another file with the same rules; objects go by their names.
  std::vector<std::u32string> rows_of(const Level& level) {
    const Board board = own_board(level);
    std::vector<std::u32string> rows(board.size.rows);
    const std::vector<const Symbol*> symbols = game_.cast().spell(board, false);
    const std::vector<std::vector<int>> items = items_by_cell(board);
    for (int index = 0; index < board.size.area(); ++index)
      rows[index / board.size.cols] +=
          symbols[index] != nullptr ? symbols[index]->written : character_for(items[index]);
    if (std::ranges::count(symbols, nullptr) == 0) respell_wrong_cells(board, rows);
    for (const std::u32string& row : rows) {
      if (row.starts_with(U"message") || row.find_first_not_of('=') == std::u32string::npos)
        throw InputError(fmt::format("the row {} would not be taken for one", in_quotes(to_utf8(row))));
    }
    return rows;
  }

  void add_to_legend(TextEdit& text) const {
    if (lines_.empty()) return;
    if (script_.legend_end == 0)
      throw InputError("a comment runs from the legend into the next heading, so no character can be added");
    text.insert(script_.legend_end, lines_);
  }

 private:
  [[nodiscard]] Board own_board(const Level& level) const {
    if (level.game == &game_) return level.board;
    if (level.game->name() != game_.name())
      throw InputError("a PuzzleScript file holds the levels of one game");
    Level own = in_edition(level, game_);
    if (own.game != &game_) throw InputError("this file of the game cannot show the level's objects");
    return std::move(own.board);
  }

  void respell_wrong_cells(const Board& board, std::vector<std::u32string>& rows) {
    const Position spelt = lay_out(script_, rows);
    const Position meant = game_.cast().position_of(board);
    for (int index = 0; index < board.size.area(); ++index) {
      const auto [row, col] = board.size.cell(index);
      const std::vector<int> objects = objects_at(script_, meant, meant.cell(col, row));
      if (objects == objects_at(script_, spelt, spelt.cell(col, row))) continue;
      std::vector<int> items;
      items.reserve(objects.size());
      for (const int object : objects) items.push_back(game_.cast().item_of(object));
      rows[row][col] = character_for(items);
    }
  }

  char32_t character_for(const std::vector<int>& items) {
    const auto [known, is_new] = added_.try_emplace(items);
    if (!is_new) return known->second;
    known->second = free_character();
    std::vector<std::string_view> names;
    for (const int item : items) {
      const int object = game_.cast().object_of(item);
      const bool comes_by_itself =
          script_.layers[script_.objects[object].layer].size() == 1 && object == script_.background;
      if (!comes_by_itself) names.emplace_back(script_.objects[object].spelling);
    }
    if (names.empty()) names.emplace_back(script_.objects[script_.background].spelling);
    lines_ += fmt::format("{} = {}\n", to_utf8({&known->second, 1}), fmt::join(names, " and "));
    return known->second;
  }

  /// One that stands nowhere as a word, and so is no name and no keyword.
  char32_t free_character() {
    constexpr std::u32string_view plain = U"abcdefghijklmnopqrstuwxyz0123456789@$%&*+!?_{}~";
    // The small Cyrillic letters come after those.
    constexpr char32_t first_letter = 0x430;
    constexpr std::size_t letters = 48;
    const std::string words = folded(std::string_view(script_.source).substr(0, script_.legend_end));
    const auto is_apart = [&](std::size_t at) {
      return at >= words.size() || std::string_view(" \t\r\n=()").find(words[at]) != std::string_view::npos;
    };
    while (tried_ < plain.size() + letters) {
      const char32_t character =
          tried_ < plain.size() ? plain[tried_] : first_letter + static_cast<char32_t>(tried_ - plain.size());
      ++tried_;
      const std::string word = to_utf8({&character, 1});
      bool is_used = std::ranges::count(script_.glyphs, character, &Glyph::character) > 0;
      // The digits of sprites stand alone only in a sprite that is too small to compile.
      for (std::size_t at = words.find(word); at != std::string::npos && !is_used;
           at = words.find(word, at + 1))
        is_used = is_apart(at - 1) && is_apart(at + word.size());
      if (!is_used) return character;
    }
    throw InputError("the legend has no character left for a cell that needs one");
  }

  const ScriptGame& game_;
  const Script& script_;
  std::map<std::vector<int>, char32_t> added_;
  std::size_t tried_ = 0;
  std::string lines_;
};

/// Brackets would open or close a comment, so a value that has one is encoded.
std::string key_comments(std::string_view key, const std::string& value, std::string_view indent) {
  std::string text;
  for (const std::string& line : split_lines(key_lines(key, value))) {
    std::string typed = line.substr(key.size() + 2);
    if (typed.find_first_of("()") != std::string::npos) {
      // An outer blank forces the encoding, and is then taken out again.
      const std::string encoded = encode_value(decode_value(typed) + ' ');
      typed.clear();
      for (const char c : encoded.substr(0, encoded.size() - std::string_view(R"(\u0020")").size()))
        typed += c == '(' ? "\\u0028" : c == ')' ? "\\u0029" : std::string(1, c);
      typed += '"';
    }
    text += fmt::format("{}{}{}: {})\n", indent, key_comment, key, typed);
  }
  return text;
}

/// The author is the game's unless a level says otherwise.
std::string new_level_text(const std::vector<KeyChange>& keys, const std::vector<std::u32string>& rows,
                           const Script& script) {
  std::string text;
  for (const auto& [name, value, is_forced] : keys) {
    if (name != "game" && (name != "author" || value != script.prelude.author))
      text += key_comments(name, value, "");
  }
  for (const std::u32string& row : rows) text += to_utf8(row) + '\n';
  return text;
}

/// A cell that stays keeps its letter case, and its choice among characters that mean the same.
std::string respelt(std::string_view typed, std::u32string_view before, std::u32string_view after) {
  std::string text;
  for (std::size_t column = 0; column < after.size(); ++column) {
    const std::string_view old = typed.empty() ? "" : take_character(typed).bytes;
    const bool stays = !old.empty() && column < before.size() && before[column] == after[column];
    text += stays ? std::string(old) : to_utf8(after.substr(column, 1));
  }
  return text;
}

void redraw_in_script(const Entry& entry, const Level& level, TextEdit& text) {
  const ScriptGame& game = *script_game_of(entry.level);
  const std::vector<Span>& places = entry.layout->rows;
  const std::vector<std::u32string> old_rows = LegendSpeller(game).rows_of(entry.level);
  LegendSpeller speller(game);
  const std::vector<std::u32string> rows = speller.rows_of(level);
  speller.add_to_legend(text);
  for (std::size_t row = 0; row < places.size(); ++row) {
    if (row < rows.size()) {
      text.replace(places[row], respelt(text[places[row]], old_rows[row], rows[row]));
    } else if (trimmed(text[text.line_at(places[row].begin)]) == text[places[row]]) {
      text.remove_lines(places[row]);
    } else {
      // A comment beside it stays.
      text.replace(places[row], "");
    }
  }
  // Before any comment that the last row's line opens.
  for (std::size_t row = places.size(); row < rows.size(); ++row)
    text.insert(places.back().end,
                fmt::format("\n{}{}", text.indent_at(places.back().begin), to_utf8(rows[row])));
}

void require_room(const Entry& entry, const Level& level) {
  if (entry.layout->rows.empty()) throw InputError("an exported page is only read");
  if (const auto reason = script_obstacle(level))
    throw InputError(fmt::format("it cannot hold this level, as {}", *reason));
}

Span bytes_of_level(const Script& script, std::size_t level) {
  const std::vector<Span> comments = key_comments_of(script, level);
  const std::vector<LevelText::RowPlace>& rows = script.levels[level].row_places;
  return {comments.empty() ? rows.front().bytes.offset : comments.front().begin,
          rows.back().bytes.offset + rows.back().bytes.size};
}

}  // namespace

std::optional<std::string> script_obstacle(const Level& level) {
  if (script_game_of(level) == nullptr)
    return fmt::format("the rules of {} are in no such file", level.game->name());
  if (level.board.tiles.find(ground_in_play) != std::string::npos) return "it is a position in play";
  return std::nullopt;
}

void rewrite_in_script(const Entry& entry, const Change& change, TextEdit& text) {
  require_room(entry, change.level);
  if (change.level.game->name() != entry.level.game->name())
    throw InputError("a PuzzleScript file holds the levels of one game");
  const TextLayout& layout = *entry.layout;
  const std::size_t first_row = layout.rows.front().begin;
  const std::string& game_author = script_game_of(entry.level)->script().prelude.author;
  for (const auto& [name, value, is_forced] : change.without("game").keys) {
    std::size_t at = text.line_at(first_row).begin;
    for (const KeySpan& key : layout.keys) {
      if (key.name != name) continue;
      at = text.line_at(key.whole.begin).begin;
      text.remove_lines(key.whole);
    }
    if (value != (name == "author" ? game_author : ""))
      text.insert(at, key_comments(name, value, text.indent_at(first_row)));
  }
  if (change.redraws) redraw_in_script(entry, change.level, text);
}

/// Below the last level, and so before the messages that end the game.
void append_to_script(const Entry& last, const Change& change, TextEdit& text) {
  require_room(last, change.level);
  const ScriptGame& game = *script_game_of(last.level);
  LegendSpeller speller(game);
  const std::string level = new_level_text(change.keys, speller.rows_of(change.level), game.script());
  speller.add_to_legend(text);
  const std::size_t end = last.layout->rows.back().end;
  const std::string_view rest = text[{end, text.line_at(end).end}];
  const bool opens_comment = std::ranges::count(rest, '(') > std::ranges::count(rest, ')');
  text.insert(opens_comment ? end : text.line_at(end).end, std::string("\n\n").append(trimmed_right(level)));
}

std::string script_with(std::span<const Level> levels) {
  const ScriptGame& game = *script_game_of(levels.front());
  const Script& script = game.script();
  const std::size_t own_count = script.levels.size();
  TextEdit text(script.source);
  LegendSpeller speller(game);
  const std::size_t start =
      own_count > 0 ? std::min(script.levels_offset, bytes_of_level(script, 0).begin) : script.source.size();
  std::string written = own_count > 0 ? "" : "\n";
  std::size_t next_own = 0;
  for (const Level& level : levels) {
    if (const auto reason = script_obstacle(level)) throw InputError(*reason);
    std::vector<KeyChange> keys;
    for (const std::string_view key : level_keys) {
      if (std::string value = value_of(level, key); !value.empty()) keys.push_back({key, std::move(value)});
    }
    const std::vector<std::u32string> rows = speller.rows_of(level);
    const auto is_it = [&](std::size_t own) {
      return own < own_count && script.levels[own].rows.size() == rows.size() && level.game == &game &&
             game.level(own) == level.board;
    };
    if (is_it(next_own)) {
      // The file's own levels, as long as they come in its order, keep all that stands between them.
      const Span own = bytes_of_level(script, next_own);
      const Span first_row = text.line_at(script.levels[next_own].row_places.front().bytes.offset);
      const std::size_t keys_at = std::max(start, std::min(own.begin, first_row.begin));
      written.append(text[{next_own > 0 ? bytes_of_level(script, next_own - 1).end : start, keys_at}]);
      written.append(new_level_text(keys, {}, script))
          .append(text[{std::max(start, first_row.begin), own.end}]);
      ++next_own;
      continue;
    }
    next_own = own_count;
    if (&level != levels.data()) written += "\n\n";
    std::size_t own = 0;
    while (own < own_count && !is_it(own)) ++own;
    for (std::size_t i = 0; own < own_count && i < script.levels[own].messages.size(); ++i)
      written += "message " + script.levels[own].messages[i] + "\n\n";
    written += trimmed_right(new_level_text(keys, rows, script));
  }
  speller.add_to_legend(text);
  text.replace({start, own_count > 0 ? bytes_of_level(script, own_count - 1).end : start},
               written + (own_count > 0 ? "" : "\n"));
  return text.result();
}

}  // namespace levelsmith::puzzlescript
