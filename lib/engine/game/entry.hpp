#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/diagnostic.hpp"
#include "engine/game/flaw.hpp"
#include "engine/game/level.hpp"

namespace levelsmith {

struct TextLayout;

enum class Format : std::uint8_t {
  level,
  contest,
  /// One of `Game::formats`.
  of_game,
  record
};

/// In a file, counted from 1. Columns count characters.
struct Place {
  int line = 0;
  int column = 1;
};

/// Where the parts of a level stood in its file.
struct Origin {
  std::string file;
  Format format = Format::level;
  /// From 1 in a contest file; otherwise 0.
  int case_number = 0;
  /// The level's first line, or its link.
  Place start;
  /// Of the board's top left cell, which a margin can put outside the text. Line 0 for a link or a record.
  Place corner;
  /// Of each row's first cell; empty when the rows stand straight below the corner.
  std::vector<Place> rows;
  /// The columns from one cell to the next.
  int cell_width = 1;
  Place par;
  Place required_tags;
  Place solution;
  /// Of each move from `solution`, when a `solution:` line gave them.
  std::vector<int> move_offsets;

  [[nodiscard]] Place place_of(Cell cell) const;
};

/// What a file says of all its levels.
struct Collection {
  std::string title;
  std::string author;
  std::string description;
  std::string email;
  std::string url;
};

/// Moves that a file keeps with a level besides its given solution, as they were typed.
struct SavedGame {
  std::string title;
  std::string moves;
};

/// One level of the input, good or bad; or a fault of the file itself, which has no game.
struct Entry {
  Level level;
  /// What the reader and the game's inspector found.
  Diagnostics diagnostics;
  Origin origin;
  /// The engine can take the board. There may still be errors: a missing goal, say, or a piece in mid-air.
  bool playable = false;
  /// It stands for no level, but for a file that is missing, empty or miscounted.
  bool is_file_fault = false;
  /// The board as it was typed, kept only when it is not playable.
  std::vector<std::string> typed_rows;
  std::vector<SavedGame> saved_games;
  /// Null for a format that has no header.
  std::shared_ptr<const Collection> collection;
  /// Only for a file that is read in order to be changed.
  std::shared_ptr<const TextLayout> layout;

  /// Places a flaw of this entry's board in its file, with the row to show.
  [[nodiscard]] Diagnostic diagnose(const Flaw& flaw) const;
  /// An error at a place in the solution. Its excerpt hides all but `shown`, so as to spoil nothing.
  [[nodiscard]] Diagnostic diagnose_solution(std::string_view code, std::string message, int offset,
                                             std::string_view shown) const;
  /// Of many flaws with one code, only the first few.
  [[nodiscard]] Diagnostics diagnose_all(const Flaws& flaws) const;
  /// Adds what `diagnose_all` gives.
  void report(const Flaws& flaws);
};

void sort_by_place(Diagnostics& diagnostics);

/// An entry that stands for a fault of a whole file.
Entry file_fault(std::string file, std::string_view code, std::string message, int line = 0);

}  // namespace levelsmith
