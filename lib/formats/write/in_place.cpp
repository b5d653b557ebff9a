#include "formats/write/in_place.hpp"

#include <algorithm>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/read/reader.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {
namespace {

/// A file's text, changed by line and column.
class PlacedText {
 public:
  explicit PlacedText(std::string_view text) : text_(text) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  void put(Place place, char character) {
    const std::size_t at = offset_of(place);
    std::string_view rest = std::string_view(text_).substr(at, line_end(at) - at);
    text_.replace(at, rest.empty() ? 0 : take_character(rest).bytes.size(), 1, character);
  }

  /// Changes the value at `place`, or adds a line above `line` if there is none. No value takes the line
  /// away.
  void set_key(const std::string& key, const std::string& value, Place place, int line) {
    const std::string line_break = text_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    if (place.line == 0) {
      text_.insert(offset_of({line, 1}), key + ": " + value + line_break);
      return;
    }
    const std::size_t at = offset_of(value.empty() ? Place{place.line, 1} : place);
    text_.replace(at, line_end(at) - at + (value.empty() ? line_break.size() : 0), value);
  }

 private:
  [[nodiscard]] std::size_t line_end(std::size_t at) const {
    return std::min(text_.find_first_of("\r\n", at), text_.size());
  }

  /// A line that is too short is filled with blanks.
  std::size_t offset_of(Place place) {
    std::size_t at = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (int line = 1; line < place.line; ++line) at = std::min(text_.find('\n', at), text_.size() - 1) + 1;
    for (int column = 1; column < place.column; ++column) {
      if (at == line_end(at)) text_.insert(at, 1, ' ');
      std::string_view rest = std::string_view(text_).substr(at);
      at += take_character(rest).bytes.size();
    }
    return at;
  }

  std::string text_;
};

std::vector<Entry> entries_of_file(std::string_view text, const std::string& file, Games games,
                                   const Game* game) {
  std::vector<Entry> entries;
  LevelReader reader(bytes_of(text), file, games, game);
  while (std::optional<Entry> entry = reader.next()) entries.push_back(std::move(*entry));
  return entries;
}

std::string solution_value(const Level& level) {
  return level.given_solution ? level.game->notation().write_moves(level.board, *level.given_solution) : "";
}

std::string changed_text(std::string_view text, const Entry& entry, const Level& after, int new_key_line) {
  const Level& before = entry.level;
  const Origin& origin = entry.origin;
  PlacedText changed(text);
  const BoardText old_cells = before.game->notation().write(before.board);
  const BoardText new_cells = after.game->notation().write(after.board);
  for (int index = 0; index < old_cells.size.area() && old_cells.size == new_cells.size; ++index) {
    if (old_cells.cells[index] != new_cells.cells[index])
      changed.put(origin.place_of(old_cells.size.cell(index)), new_cells.cells[index]);
  }
  const auto set_par = [&] {
    if (before.par != after.par)
      changed.set_key("par", after.par ? std::to_string(*after.par) : "", origin.par, new_key_line);
  };
  // From the bottom up, as a line may come or go.
  const bool par_is_lower = origin.par.line > origin.solution.line;
  if (par_is_lower) set_par();
  if (solution_value(before) != solution_value(after))
    changed.set_key("solution", solution_value(after), origin.solution, new_key_line);
  if (!par_is_lower) set_par();
  return changed.text();
}

}  // namespace

std::optional<std::string> with_level_changed(std::string_view text, const std::string& file, Games games,
                                              const Level& before, const Level& after) {
  const std::vector<Entry> entries = entries_of_file(text, file, games, before.game);
  const auto entry = std::ranges::find_if(entries, [&](const Entry& found) {
    return found.playable && found.level.source == before.source && found.level.board == before.board;
  });
  if (entry == entries.end() || entry->origin.corner.line == 0) return std::nullopt;
  // We would read a key there, but a contestant's program would not.
  if (entry->origin.format == Format::contest && after.given_solution && !before.given_solution)
    return std::nullopt;
  const auto index = static_cast<std::size_t>(entry - entries.begin());
  // Files are spelt in many ways, so a change counts only if it reads back as what was meant.
  for (const int new_key_line : {entry->origin.corner.line, entry->origin.start.line}) {
    std::string changed = changed_text(text, *entry, after, new_key_line);
    const std::vector<Entry> again = entries_of_file(changed, file, games, before.game);
    if (again.size() == entries.size() && again[index].playable &&
        again[index].origin.format == entry->origin.format &&
        level_text(again[index].level) == level_text(after)) {
      return changed;
    }
  }
  return std::nullopt;
}

}  // namespace levelsmith
