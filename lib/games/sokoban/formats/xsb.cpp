#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "engine/core/text.hpp"
#include "formats/write/level_file.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

/// A line that a reader could take for a row, or for a mark of the comment, is commented out.
std::string comment_block(const std::string& notes) {
  std::string text = "Comment:\n";
  std::istringstream lines(notes);
  for (std::string line; std::getline(lines, line);) {
    const bool is_risky = is_row(trimmed(line)) || lower_case(trimmed(line)).starts_with("comment");
    text += fmt::format("{}{}\n", is_risky ? "; " : "", terminal_safe(line));
  }
  return text + "Comment-End:\n";
}

/// Also reads the Sokoban boards of a level file, so that they may be typed in all the same ways.
struct XsbFormat final : CollectionFormat {
  XsbFormat() : CollectionFormat({"xsb", "an XSB file", {".xsb", ".sok"}, {"par", "requires"}}) {}

  std::optional<std::vector<Entry>> read(const Line& line, Draft& draft, Input& input) const override {
    const Game* named = input.forced_game;
    if (const Line* key = draft.find_key("game"); named == nullptr && key != nullptr)
      named = game_named(input.syntax.games, split_key(key->text).value_or(KeyValue{}).value);
    if ((named != nullptr && named != &game()) || draft.size) return std::nullopt;

    const bool is_first_line = !std::exchange(draft.has_looked_ahead, true);
    const bool is_underline = draft.last_words_line == line.number - 1 && is_dashes(line.text);
    const bool is_promised = named != nullptr && draft.promises_board && is_row(line.text);
    if (!is_underline && (is_promised || starts_board(line, input))) {
      draft.begin_at(line);
      const std::vector<Line> rows = take_rows(line, input);
      take_text_below(draft, input);
      return std::vector{entry_of_published_rows(rows, draft, input)};
    }
    const LineReader::Mark below = input.lines.mark();
    if (is_first_line && take_text_above(line, draft, input)) return std::vector<Entry>();
    input.lines.rewind(below);
    if (take_wrapped_solution(line, draft, input)) return std::vector<Entry>();
    return std::nullopt;
  }

  [[nodiscard]] std::string opening(std::string_view title) const override {
    return title.empty() ? "" : fmt::format("Collection: {}\n\n", terminal_safe(title));
  }

  [[nodiscard]] std::string write(const Level& level, std::size_t index) const override {
    constexpr std::size_t moves_in_line = 70;
    std::string text = (index > 0 ? "\n" : "") + ragged_rows(game().notation().write(level.board));
    if (!level.name.empty()) text += fmt::format("Title: {}\n", encode_value(level.name));
    if (!level.author.empty()) text += fmt::format("Author: {}\n", encode_value(level.author));
    if (!level.notes.empty()) text += comment_block(level.notes);
    const std::string moves =
        game().notation().write_moves(level.board, level.given_solution.value_or(Moves()));
    if (!moves.empty()) text += "Solution\n";
    for (std::size_t at = 0; at < moves.size(); at += moves_in_line)
      text += moves.substr(at, moves_in_line) + '\n';
    return text;
  }
};

}  // namespace

std::optional<std::string> CollectionFormat::obstacle(const Level& level) const {
  if (level.game == &game()) return std::nullopt;
  return fmt::format("it has only the tiles of Sokoban, not those of {}", level.game->name());
}

const FileFormat& xsb_format() {
  static const XsbFormat format;
  return format;
}

}  // namespace levelsmith::sokoban
