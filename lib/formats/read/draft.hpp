#pragma once

#include <forward_list>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/notation.hpp"
#include "formats/file_format.hpp"
#include "formats/read/line_reader.hpp"
#include "formats/read/syntax.hpp"

// A level is read in two steps: its lines are gathered into a draft, and the draft is made into an entry.
namespace levelsmith {

/// A file that is being read.
struct Input {
  LineReader lines;
  Syntax syntax;
  std::string file;
  /// It overrides what the text says, unless null.
  const Game* forced_game = nullptr;
  /// Whether entries get their `TextLayout`.
  bool keeps_layout = false;
  /// Takes the game that a file brings. Without one, such files are not looked for.
  Catalog* catalog = nullptr;
  /// The line after the last level.
  int first_unread_line = 1;
  /// Set once there is a title or a level in that format, so that another needs more to show for itself.
  bool is_level_file = false;
  /// A format has searched down to this line for a board of its own, and need not do so from each on the way.
  int searched_lines = 0;
  /// It has a contest's count, so it may rightly hold no level.
  bool is_counted = false;
  const Game* game_of_last_case = nullptr;
  /// The line of the `tilde_fence` that is open; 0 for none.
  int open_fence = 0;
  /// The last header that was met.
  std::shared_ptr<const Collection> collection;
};

/// Something that is said of a level, in a `key: value` line or in a field of a record.
struct Key {
  /// In lower case.
  std::string name;
  /// Decoded, and without a comment.
  std::string value;
  /// For a field, it has only its number.
  Line line;
  /// The part of the line that spells the value.
  std::string_view typed;
  /// Where the value starts and ends in the file, if that is not within the line.
  std::optional<Span> long_value;

  /// It says nothing, which `name: ""` does not.
  [[nodiscard]] bool is_blank() const { return value.empty() && typed.empty(); }
  [[nodiscard]] KeySpan span() const;
};

struct SizeLine {
  Size size;
  Line line;
};

/// The lines of one level, sorted by what they are but not yet understood.
struct Draft {
  Format format = Format::level;
  int case_number = 0;
  Place start;
  std::string_view title;
  /// Unknown keys too.
  std::vector<Key> keys;
  std::optional<SizeLine> size;
  /// At most one more than the longest side.
  std::vector<Line> rows;
  /// Without its keys, which are added when the entry is made.
  TextLayout layout;
  /// After a known key or a size line, it is an error if no board comes.
  bool promises_board = false;
  bool has_directive = false;
  bool title_is_heading = false;
  int last_words_line = -1;
  /// The text of lines that do not stand in the file as they are. So move a draft, and never copy it.
  std::forward_list<std::string> kept;

  Line keep(std::string text, int line);
  void begin_at(const Line& line);
  /// Throws `LevelTooLong` past more keys than any level has.
  void add_key(const Line& line);
  void add_field(std::string_view name, std::string value, int line);
  /// Null if there is none.
  [[nodiscard]] const Key* find_key(std::string_view name) const;
  /// The title is the last heading, or else the first line of the last paragraph. The rest is commentary.
  void add_words(const Line& line, const Syntax& syntax);
};

/// The game that `--game` or the draft's own key names; null if neither does.
const Game* named_game(const Draft& draft, const Input& input);

// draft.cpp: each of these takes the lines that belong together, and leaves the one after them.

/// The line that `show` puts below a title, if it comes next: `GAME 3x6 · par 4 · by Ann`.
bool gather_caption(const Line& title, Draft& draft, Input& input);
/// The rows from `first` on, without comments, and the keys below them.
void gather_board(const Line& first, Draft& draft, Input& input);
/// Keys straight below a board are that board's, unless they stand straight above another.
void gather_keys_below(Draft& draft, Input& input);

// level_file_reader.cpp

EntrySource level_file_reader(Input& input);
/// Offers the line, just taken, to the games' own ways to spell a board.
std::optional<std::vector<Entry>> read_by_format(const Line& line, Draft& draft, Input& input);

// entry.cpp

Entry entry_of_rows(Draft& draft, Input& input);
/// A contest case whose rows follow its size line. Empty unless all of it is tiles, as their game spells
/// them.
std::optional<Entry> entry_of_clean_case(const Draft& draft, Input& input, BoardText text);
/// For a format that spells the boards of `game` in its own way. `read_board` gives the entry its board.
Entry entry_of_format(Draft& draft, const Input& input, const Game& game,
                      const std::function<void(Entry&)>& read_board);
/// Tells whether the entry's board is playable. `flaws` are those of reading it.
void inspect_entry(Entry& entry, Flaws flaws = {});
void read_drawn_board(Entry& entry, BoardText text);

// keys.cpp: those that take an entry add their findings to it, here and below.

/// For a line that `split_key` takes.
Key key_of_line(const Line& line);
/// Takes the name, author, par, text, notes, required tags and, unless the entry has one, the game. False
/// when the game is in doubt.
bool read_level_keys(const Draft& draft, const Syntax& syntax, Entry& entry);
/// The keys that describe the board. Empty when one is not `allowed`.
std::optional<std::vector<Extra>> read_extra_keys(const Draft& draft, const Syntax& syntax, Entry& entry,
                                                  std::span<const std::string_view> allowed);
/// What is typed as moves on a playable level.
ParsedMoves moves_typed_for(const Level& level, std::string_view text);
/// Needs a playable board.
void read_solution_key(const Draft& draft, Entry& entry);
/// Whether a line such as `autor: Ann` is meant as a key, rather than as a title such as `Chapter: One`.
bool is_meant_as_key(std::string_view text);
/// The game that a `game:` line names, in any spelling; null if none.
const Game* game_named(Games games, std::string_view typed);

// rows.cpp

/// Closes up the rows if all are spaced, unless the blanks could be tiles.
void close_up_rows(Draft& draft, const Input& input);
/// Adds a flaw unless there are rows, and no more or longer ones than any board has.
bool check_row_limits(const Draft& draft, Entry& entry);
/// Notes the rows and their places. False unless they make a rectangle, of the size that was announced.
bool place_rows(Draft& draft, Entry& entry);
/// One byte a character, in the alphabets' letter case.
BoardText folded_cells(const std::vector<Line>& rows, const Syntax& syntax);
/// False when a cell is no tile of the entry's game.
bool check_tiles(std::string_view cells, const Syntax& syntax, Entry& entry);
/// Checks many cells at a time.
bool all_in_alphabet(std::string_view cells, std::string_view alphabet);
/// "'q'", "a space".
std::string describe_character(std::string_view bytes);

}  // namespace levelsmith
