#pragma once

#include <span>
#include <string>

#include "engine/game/artist.hpp"
#include "engine/game/game.hpp"
#include "output/pictures/picture.hpp"

namespace levelsmith {

/// A board, and the words under it.
struct Card {
  const Game* game = nullptr;
  Board board;
  std::string title;
  std::string detail;
};

/// Where a board's bounds come to lie when they are made as large as the box allows, in its middle.
Rect fit_board(const Game& game, Size size, Rect box);

/// Calls `draw` with the board's own units, confined to `place`, which `fit_board` gave.
void draw_framed(Canvas& canvas, const Game& game, Size size, Rect place, const std::function<void()>& draw);

/// A still of the board in `place`, which `fit_board` gave.
void draw_board(Canvas& canvas, const Game& game, const Board& board, Rect place, Medium medium);

struct SheetOptions {
  /// In pixels; 0 to suit the boards.
  int width = 0;
  /// Cards in a row; 0 to suit their number.
  int columns = 0;
};

/// Cards in rows, each row scaled to fill the sheet's width. The cards must outlast it.
class Sheet {
 public:
  Sheet(std::span<const Card> cards, SheetOptions options);

  [[nodiscard]] Extent extent() const { return extent_; }
  [[nodiscard]] Rect board_place(std::size_t card) const;

  [[nodiscard]] Picture picture() const;
  /// Everything but the boards.
  void draw_mount(Canvas& canvas) const;

 private:
  std::span<const Card> cards_;
  /// For each card, the room for its board.
  std::vector<Rect> boxes_;
  Extent extent_;
  double text_size_ = 0;
};

}  // namespace levelsmith
