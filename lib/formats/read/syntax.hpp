#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/game/game.hpp"

// What a line is, as far as it and its neighbour can tell. All of these take trimmed text.
namespace levelsmith {

/// No game has a longer side, so the reader holds no more.
inline constexpr int max_board_side = 1000;

/// How a terminal shows an empty cell in colour.
inline constexpr std::string_view coloured_empty_cell = "·";

/// Stands for a character that no alphabet has.
inline constexpr char foreign_tile = '\x7f';

/// A Markdown fence, which can also be a row of a board that is as narrow.
inline constexpr std::string_view tilde_fence = "~~~";

/// What a spreadsheet's empty cells are made of.
inline constexpr std::string_view sheet_padding = ",;\t \"";

/// In the order in which they are written.
inline constexpr auto level_keys = std::to_array<std::string_view>(
    {"game", "name", "author", "text", "notes", "requires", "par", "solution"});

enum class LineKind : std::uint8_t {
  blank,
  fence,
  /// Of a key that level files have.
  key,
  /// `rows cols`
  size,
  /// It holds a whole level, in a game's own format.
  link,
  /// It stands above a board, in a game's own format.
  directive,
  /// A row, a title or commentary.
  other
};

/// The part that depends on games: on the one that a level names, or else on those that are told by their
/// tiles. No other game bears on how a line is read.
class Syntax {
 public:
  explicit Syntax(Games known);

  /// The game that the coming board is said to be of; null if none is.
  void expect(const Game* game);
  /// For a board that names no game.
  [[nodiscard]] const Game& guess_game(std::string_view cells) const;

  /// The game that is expected, unless it is told by its tiles.
  [[nodiscard]] const Game* named_game() const { return expected_; }
  /// A typed character as the alphabets have it. The other letter case counts only for a game that lacks this
  /// one.
  [[nodiscard]] char tile_of(Character typed) const;
  /// Whether the text is all tiles of the `named_game`, and so a row, whatever else it looks like.
  [[nodiscard]] bool is_named_games_row(std::string_view text) const;

  [[nodiscard]] LineKind kind_of(std::string_view text) const;
  /// Of any candidate but those that `has_blank_tile`, whose tiles are too much like prose to share.
  [[nodiscard]] bool is_tile(char typed) const;
  /// The first candidate whose boards take this key; null if none does.
  [[nodiscard]] const Game* game_with_key(std::string_view key) const;

  /// A comment starts the line or follows a blank: `//` and anything, or `;` or `# ` and words.
  [[nodiscard]] std::string_view without_comment(std::string_view text) const;
  [[nodiscard]] bool is_comment(std::string_view text) const {
    return !text.empty() && without_comment(text).empty();
  }

  /// Whether a line that could begin a board does, perhaps with a typo, or is words. `below` is the line
  /// under it, if that could be a row. In doubt it is a row: that gives an error, where a title would hide
  /// one.
  [[nodiscard]] bool begins_board(std::string_view text, std::string_view below, bool expects_board) const;
  /// Stricter than `begins_board`, which takes for granted that the file is meant as levels.
  [[nodiscard]] bool is_unmistakable_row(std::string_view text, std::string_view above) const;
  [[nodiscard]] bool is_heading(std::string_view text) const;

  Games games;
  /// Those that the coming board could be of.
  std::vector<const Game*> candidates;
  std::vector<const FileFormat*> formats;
  /// The tiles that are capital letters: those of goals, and the rest.
  std::string goal_letters;
  std::string other_letters;

 private:
  void learn_tiles();

  const Game* expected_ = nullptr;
  std::bitset<256> tiles_;
};

/// Whether the game's empty cell is a blank. Its rows are then ragged, their indentation counts, and `-` and
/// `_` stand for a blank too.
bool has_blank_tile(const Game& game);

/// The letter case of the games that are told by their tiles.
constexpr char fold_tile(char typed) {
  if (typed == 'v' || typed == 'V') return 'v';
  return typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
}

/// Without the marks of a heading, comment, list item or link around it. Empty if there are no words.
std::string_view title_of(std::string_view text);

struct KeyValue {
  /// In lower case.
  std::string key;
  std::string_view value;
};

/// For a line that starts with one word and a colon.
std::optional<KeyValue> split_key(std::string_view text);

/// For a line of digits. A number too large for an `int` comes as the largest.
std::optional<int> parse_count_line(std::string_view text);
std::optional<Size> parse_size_line(std::string_view text);

struct SpacedRow {
  /// With a blank for each empty cell before the last tile.
  std::string tiles;
  char separator = ' ';
};

/// Empty unless the text is single characters with blanks, tabs, commas or semicolons between them.
std::optional<SpacedRow> spaced_row(std::string_view text);

}  // namespace levelsmith
