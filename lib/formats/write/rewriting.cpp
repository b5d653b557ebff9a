#include "formats/write/rewriting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>
#include <vector>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/file_format.hpp"
#include "formats/read/reader.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {

namespace {

using TextLines = std::vector<std::string>;

TextLines split_lines(std::string_view text) {
  TextLines lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(std::move(line));
  }
  return lines;
}

/// A level as a level file has it.
struct WrittenLevel {
  explicit WrittenLevel(const Level& level) : rows(split_lines(level_text(level))) {
    const auto first_row = rows.end() - level.board.size.rows;
    for (auto line = rows.begin(); line != first_row; ++line) {
      if (const auto pair = split_key(*line)) keys[pair->key].push_back(*line);
    }
    rows.erase(rows.begin(), first_row);
  }

  TextLines rows;
  std::map<std::string, TextLines> keys;
};

std::string_view trailing_comment(std::string_view row) {
  const std::size_t mark = std::min(row.find(';'), row.find("//"));
  return mark == std::string_view::npos ? "" : row.substr(trimmed_right(row.substr(0, mark)).size());
}

/// For an entry whose rows stand on lines of their own. With `names_game`, it gets a `game:` line too.
TextLines with_rows_and_keys(TextLines lines, const Entry& entry, const Level& level, bool names_game) {
  WrittenLevel before(entry.level);
  WrittenLevel after(level);
  if (names_game) before.keys.erase("game");
  const auto line_of = [&](int row) { return entry.origin.place_of({row, 0}).line - 1; };

  // Each line of the file becomes any number of lines.
  std::vector<TextLines> parts;
  for (std::string& line : lines) parts.push_back({std::move(line)});
  const int old_rows = entry.level.board.size.rows;
  for (int row = 0; row < old_rows && before.rows != after.rows; ++row) {
    TextLines& part = parts.at(line_of(row));
    const std::string comment(trailing_comment(part.front()));
    part.clear();
    if (row < std::ssize(after.rows)) {
      part.push_back(after.rows[row] + comment);
    } else if (!comment.empty()) {
      part.emplace_back(trimmed(comment));
    }
    if (row + 1 == old_rows && old_rows < std::ssize(after.rows))
      part.insert(part.end(), after.rows.begin() + old_rows, after.rows.end());
  }
  int top = line_of(0);
  for (int index = line_of(0) - 1; index >= entry.origin.start.line - 1; --index) {
    const std::string line = parts.at(index).front();
    if (parse_size_line(line)) {
      parts[index] = {fmt::format("{} {}", level.board.size.rows, level.board.size.cols)};
      top = index;
    } else if (const auto pair = split_key(line); pair && before.keys[pair->key] != after.keys[pair->key]) {
      parts[index] = std::exchange(after.keys[pair->key], {});
      before.keys[pair->key] = {"gone"};
    }
  }
  TextLines added;
  for (const auto& [key, key_lines] : after.keys) {
    if (key_lines != before.keys[key]) added.insert(added.end(), key_lines.begin(), key_lines.end());
  }
  parts[top].insert(parts[top].begin(), added.begin(), added.end());

  lines.clear();
  for (const TextLines& part : parts) lines.insert(lines.end(), part.begin(), part.end());
  return lines;
}

/// The ways to write the level in, from the one that changes least.
std::vector<TextLines> rewritings(const TextLines& lines, const Entry* entry, const Level& level) {
  if (entry != nullptr && entry->origin.corner.line > 0)
    return {with_rows_and_keys(lines, *entry, level, false), with_rows_and_keys(lines, *entry, level, true)};
  std::vector<std::string> texts{level_text(level)};
  for (const FileFormat* format : level.game->formats()) {
    if (entry != nullptr && !format->about.name.empty() && !format->obstacle(level))
      texts.insert(texts.begin(), format->write(level, 0));
  }
  std::vector<TextLines> all;
  for (const std::string& text : texts) {
    TextLines& changed = all.emplace_back(lines);
    TextLines written = split_lines(text);
    auto place =
        entry != nullptr ? changed.erase(changed.begin() + entry->origin.start.line - 1) : changed.end();
    if (written.size() > 1 && place != changed.end() && !place->empty()) written.emplace_back();
    if (written.size() > 1 && place != changed.begin() && !std::prev(place)->empty())
      written.emplace(written.begin());
    changed.insert(place, written.begin(), written.end());
  }
  return all;
}

struct FileContents {
  FileContents(std::string_view text, Games games, const Game* game) {
    LevelReader reader(bytes_of(text), "", games, game);
    while (auto entry = reader.next()) {
      if (entry->is_file_fault) {
        faults += entry->diagnostics.front().code == "no-level" ? 0 : 1;
        continue;
      }
      texts.push_back(is_whole(*entry) ? level_text(entry->level)
                                       : fmt::to_string(fmt::join(entry->typed_rows, "\n")));
      entries.push_back(std::move(*entry));
    }
  }

  std::vector<Entry> entries;
  std::vector<std::string> texts;
  int faults = 0;
};

}  // namespace

bool is_whole(const Entry& entry) {
  const Level& level = entry.level;
  if (entry.playable) return true;
  if (level.game == nullptr || level.board.tiles.empty()) return false;
  const BoardText text = level.game->notation().write(level.board);
  for (int row = 0; row < std::min<int>(text.size.rows, static_cast<int>(entry.typed_rows.size())); ++row) {
    if (trimmed(text.row(row)) != trimmed(entry.typed_rows[row])) return false;
  }
  return true;
}

std::string with_level(std::string_view text, std::size_t index, const Level& level, Games games,
                       const Game* game) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  const std::string_view opening = text.starts_with(byte_order_mark) ? byte_order_mark : "";
  const std::string_view newline = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  FileContents wanted(text, games, game);
  const Entry* entry = index < wanted.entries.size() ? &wanted.entries[index] : nullptr;
  if (entry != nullptr && !is_whole(*entry))
    throw InputError("a level that cannot be read is not written over");
  (entry != nullptr ? wanted.texts[index] : wanted.texts.emplace_back()) = level_text(level);

  for (const TextLines& lines : rewritings(split_lines(text.substr(opening.size())), entry, level)) {
    std::string result = fmt::format("{}{}{}", opening, fmt::join(lines, newline), newline);
    const FileContents found(result, games, game);
    if (found.texts == wanted.texts && found.faults <= wanted.faults) return result;
  }
  throw InputError(
      "this level cannot be written into the file's format without a loss, so the file is as it was; "
      "`levelsmith convert --to level` makes a file that takes any");
}

}  // namespace levelsmith
