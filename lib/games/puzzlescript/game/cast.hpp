#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/declaration.hpp"
#include "games/puzzlescript/game/essence.hpp"
#include "games/puzzlescript/plain/position.hpp"

namespace levelsmith::puzzlescript {

// A board's objects are all items, and its ground says how to take them. A level as a file has it lies on the
// empty tile: a cell without a background gets one, and the rules for the start are still to run. No legend
// can use these two characters.

/// Every object is listed, and the rules for the start have run.
inline constexpr char ground_in_play = '(';
/// Every object is listed, and they have not.
inline constexpr char ground_at_start = ')';

/// A character of the legend, as boards have it.
struct Symbol {
  char32_t written = 0;
  /// The same if that is ASCII, or else a spare character, or 0 if there is none.
  char character = 0;
  /// Sorted.
  std::vector<int> items;
};

/// Between a script's objects and a board's items.
class Cast {
 public:
  Cast(const Script& script, const Essence& essence);

  void declare(Declaration& about) const;

  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] char empty_tile() const { return empty_; }
  [[nodiscard]] int object_of(int item) const { return essence_.order[item]; }
  [[nodiscard]] int item_of(int object) const { return items_[object]; }

  /// Every character must be a symbol's.
  [[nodiscard]] Board board_of(const std::vector<std::u32string>& rows) const;
  /// Of a position in play; as a level where that plays the same.
  [[nodiscard]] Board board_of(const Position& position) const;
  /// Lists just what the position holds.
  [[nodiscard]] Board listing_of(const Position& position, char ground) const;
  /// Before any rule has run. Of two items in a layer, the later counts.
  [[nodiscard]] Position position_of(const Board& board) const;

  /// For each cell, row by row, a symbol that shows all or else most of it. `needs_ascii` limits the choice.
  [[nodiscard]] std::vector<const Symbol*> spell(const Board& board, bool needs_ascii) const;

 private:
  void add_symbols();
  [[nodiscard]] Tile tile_for(const Symbol& symbol) const;
  [[nodiscard]] const Symbol* closest_symbol(const std::vector<int>& items, int backdrop,
                                             bool needs_ascii) const;
  [[nodiscard]] bool is_background(int item) const;

  const Script& script_;
  const Essence& essence_;
  std::vector<int> items_;
  std::vector<Symbol> symbols_;
  /// A background that is alone in its layer lies under every cell of a level, and is not listed. Or -1.
  int unlisted_ = -1;
  char empty_ = ' ';
};

/// For each cell, row by row, sorted.
std::vector<std::vector<int>> items_by_cell(const Board& board);

}  // namespace levelsmith::puzzlescript
