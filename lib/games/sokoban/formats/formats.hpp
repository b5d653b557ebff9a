#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/file_format.hpp"
#include "formats/read/draft.hpp"
#include "formats/save/change.hpp"

namespace levelsmith::sokoban {

/// A collection in the SOK format, or in the looser ones that came before it.
const FileFormat& xsb_format();
const FileFormat& slc_format();
/// Sokoban's boards within a level file, where they may be spelt in all the same ways.
const FileFormat& rows_format();

/// A format that holds only Sokoban's levels.
struct CollectionFormat : FileFormat {
  using FileFormat::FileFormat;
  [[nodiscard]] std::optional<std::string> obstacle(const Level& level) const override;
  /// Throws `InputError` with the obstacle.
  void require_sokoban(const Level& level) const;
};

// rows.cpp

/// An underline, a divider between boards, or an empty row.
bool is_dashes(std::string_view text);
/// Whether a trimmed line is a row of a board, perhaps with run lengths or a typo.
bool is_row(std::string_view text);
/// Whether a board of this game starts at the line, just taken, as far as its tiles tell.
bool starts_board(const Line& line, Input& input);
/// From the line, just taken, to the last row.
std::vector<Line> take_rows(Line first, Input& input);
/// The rows may have run lengths and letters for tiles.
void add_rows(const std::vector<Line>& rows, Draft& draft);
/// For a draft that has its rows.
Entry entry_of_board(Draft& draft, Input& input);
/// Keeps the run lengths, letters and floor that they were typed with.
void rewrite_rows(const Entry& entry, const Level& level, TextEdit& text);

// remarks.cpp: what a collection has between its boards.

/// A line of words, or a key with all the lines of its value.
struct Remark {
  /// Named as in a level file. Words have no name; there are also `moves` without a heading, the keys of a
  /// header, and `other` for what nothing keeps.
  Key key;
  /// Of a solution.
  std::string heading;
  /// It starts with `;`.
  bool is_comment = false;
  /// It is spelt as only a level file would.
  bool is_level_key = false;
  bool starts_paragraph = false;
  LineReader::Mark end;

  [[nodiscard]] bool is_words() const { return key.name.empty() && !key.value.empty(); }
};

struct Gap {
  enum class End : std::uint8_t { board, file, other_format };

  std::vector<Remark> remarks;
  End end = End::file;
  bool touches_end = false;

  /// Where the paragraph of a remark starts.
  [[nodiscard]] std::size_t paragraph_of(std::size_t remark) const;
  [[nodiscard]] std::size_t last_paragraph() const {
    return remarks.empty() ? 0 : paragraph_of(remarks.size() - 1);
  }
};

bool is_moves(std::string_view text);
/// Whether a reader could take a line of notes for something else, so that it is written with `; ` in front.
bool is_risky_note(std::string_view line);
/// Takes the text ahead, and leaves the line that ends it.
Gap take_gap(Input& input);

// collection_reader.cpp

bool opens_collection(Input& input);
EntrySource collection_reader(Input& input);

}  // namespace levelsmith::sokoban
