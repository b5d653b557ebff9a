#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/game/catalog.hpp"
#include "engine/game/entry.hpp"
#include "formats/read/syntax.hpp"

namespace levelsmith {

struct Change;
struct Draft;
struct Input;
struct Line;
class TextEdit;

/// Gives the next level, or nothing once the text of its format has ended.
using EntrySource = std::function<std::optional<Entry>()>;

/// For a format that reads all its levels at once.
EntrySource source_of(std::vector<Entry> entries);

/// A way to keep levels as text. A game lists its own in `Game::formats`. A format overrides only what it can
/// do.
class FileFormat {
 public:
  struct About {
    /// As in `convert --to`. Empty for a format that is not offered there.
    std::string_view name;
    /// With its article: "a contest file".
    std::string_view noun;
    std::vector<std::string_view> extensions;
    /// The keys of a level file that `write` leaves out.
    std::vector<std::string_view> lacks;
    /// Its files hold the rules too, and so have only `write_all`.
    bool holds_rules = false;
  };

  explicit FileFormat(About facts) : about(std::move(facts)) {}
  virtual ~FileFormat() = default;

  // A format of whole files.

  /// Whether the text ahead is in this format. The input may be left anywhere.
  virtual bool opens(Input& /*input*/) const { return false; }
  /// Takes the text that `opens` saw. The input outlasts the result.
  virtual EntrySource reader(Input& /*input*/) const { return {}; }

  // A way to spell a board within a level file, below its keys and its title.

  /// `link` or `directive` for a trimmed line that is plainly this format's, and so ends the board above it.
  [[nodiscard]] virtual LineKind kind_of(std::string_view /*text*/) const { return LineKind::other; }
  /// Is offered each line above a board, just taken from the input; `draft` has those before it. Returns the
  /// levels that start there, which may be none yet, or nothing to have the input rewound and the line read
  /// as usual.
  virtual std::optional<std::vector<Entry>> read(const Line& /*line*/, Draft& /*draft*/,
                                                 Input& /*input*/) const {
    return std::nullopt;
  }

  /// The tile of its game that a character beyond ASCII stands for; 0 for none.
  [[nodiscard]] virtual char tile_of(char32_t /*typed*/) const { return 0; }

  // Saving to a file. Both throw `InputError` with the reason if the format cannot hold the change.

  /// For an entry whose `TextLayout` names this format.
  virtual void rewrite(const Entry& entry, const Change& change, TextEdit& text) const;
  /// Adds a level after `last`, which is null in a file without any. By default, as a level file has it.
  virtual void append(const Entry* last, const Change& change, TextEdit& text) const;

  /// Whether a level that was read back has the board that was saved.
  [[nodiscard]] virtual bool is_same_board(const Level& read, const Level& saved) const {
    return read.board == saved.board;
  }

  // Writing a new file: the opening, its levels with their `index` from 0, and the closing.

  /// Why the format cannot hold the puzzle, if it cannot. What follows takes only levels that it can.
  [[nodiscard]] virtual std::optional<std::string> obstacle(const Level& /*level*/) const {
    return std::nullopt;
  }
  /// With the game and the board that it has when it is read back.
  [[nodiscard]] virtual Level as_written(Level level) const { return level; }
  [[nodiscard]] virtual std::string opening(const Collection& /*collection*/) const { return {}; }
  /// Whole lines.
  [[nodiscard]] virtual std::string write(const Level& /*level*/, std::size_t /*index*/) const { return {}; }
  /// What follows the level that it belongs to; empty if the format has no place for it.
  [[nodiscard]] virtual std::string write_saved_game(const SavedGame& /*game*/) const { return {}; }
  [[nodiscard]] virtual std::string closing() const { return {}; }
  /// All of that at once, for one level or more. Throws `InputError` if they cannot share a file.
  [[nodiscard]] virtual std::string write_all(std::span<const Level> levels,
                                              const Collection& collection) const;

  /// Whether the file's name ends in one of the extensions.
  [[nodiscard]] bool names(std::string_view file) const;

  About about;
};

// The formats of all games.

const FileFormat& level_format();
/// Its first line, the number of cases, is the caller's to write.
const FileFormat& contest_format();
const FileFormat& json_format();
const FileFormat& csv_format();
/// A .tmj file for each level, which is the caller's to write; its conversions come with a rating.
const FileFormat& tiled_format();
const FileFormat& tmx_format();

/// The format whose text lies ahead, which is the level file's unless another `opens`.
const FileFormat& format_ahead(Input& input);
/// For a file that has no text yet.
const FileFormat& format_named(std::string_view file, Games games);
/// Those of `convert --to` that make one text.
std::vector<const FileFormat*> written_formats(Games games);
/// With those that hold rules.
std::vector<const FileFormat*> written_formats(const Catalog& catalog);

}  // namespace levelsmith
