#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/game/catalog.hpp"
#include "engine/game/entry.hpp"

namespace levelsmith {

/// Whether the entry's board holds all that was typed, even if it cannot be played yet.
bool is_whole(const Entry& entry);

/// Whether the board can be played, and has all who make the moves.
bool can_spell(const Moves& moves, const Game& game, const Board& board);

/// A file of levels that is read in order to be changed. Every save goes through this.
class EditedFile {
 public:
  /// `game` overrides what the text says, unless null.
  EditedFile(std::string name, std::string text, Catalog& catalog, const Game* game = nullptr);

  /// Good and bad, but without the faults of the file itself.
  [[nodiscard]] const std::vector<Entry>& levels() const { return levels_; }

  /// The text with `level` in place of the one at `index`, or after the last if there is none there. Only
  /// what differs is rewritten, by the file's own format. The result is read back, and `InputError` is thrown
  /// unless that level is as given and all else as it was.
  ///
  /// The level's solution need not fit its board. If it is the file's, it stays there for when it fits again.
  [[nodiscard]] std::string with_level(std::size_t index, const Level& level) const;

 private:
  /// Whether every level but the one at `index` reads as it does in `other`, and no fault is new.
  [[nodiscard]] bool keeps_the_rest(const EditedFile& other, std::size_t index) const;

  std::string name_;
  std::string text_;
  Catalog& catalog_;
  const Game* game_;
  std::vector<Entry> levels_;
  int faults_ = 0;
};

}  // namespace levelsmith
