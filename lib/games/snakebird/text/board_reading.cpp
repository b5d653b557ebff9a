#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "games/snakebird/snakebird.hpp"
#include "games/snakebird/text/board_text.hpp"

namespace levelsmith::snakebird {

namespace {

/// Takes the pieces off a drawn grid, leaving air where they were.
class PieceLifter {
 public:
  PieceLifter(Board& board, Flaws& flaws) : board_(board), flaws_(flaws) {}

  void lift_all() {
    for (int index = 0; index < board_.size.area(); ++index) {
      const char glyph = board_.tiles[index];
      if (glyph == air || glyph == ground) continue;
      const Cell cell = board_.size.cell(index);
      if (glyph == fruit_glyph) {
        lift(cell, board_.pieces.emplace_back(Piece{fruit_piece}));
      } else if (is_digit(glyph)) {
        lift_block(cell);
      } else if (const auto colour = head_glyphs.find(glyph); colour != std::string_view::npos) {
        lift_bird(cell, static_cast<int>(colour));
      }
    }
    for (int index = 0; index < board_.size.area(); ++index) {
      if (direction_of_arrow(board_.tiles[index])) clear_loose_body(board_.size.cell(index));
    }
  }

 private:
  void lift(Cell cell, Piece& piece) {
    piece.cells.push_back(cell);
    board_.at(cell) = air;
  }

  void lift_block(Cell first) {
    const char digit = board_.at(first);
    Piece block{block_piece, digit - '0'};
    for (const Cell cell : board_.cells_of(digit)) lift(cell, block);
    board_.pieces.push_back(std::move(block));
  }

  void lift_bird(Cell head, int colour) {
    Piece bird{bird_piece, colour};
    lift(head, bird);
    for (auto behind = cells_pointing_at(head); !behind.empty(); behind = cells_pointing_at(behind.front())) {
      for (std::size_t i = 1; i < behind.size(); ++i) {
        flaws_.push_back(
            {Harm::fatal, "forked-body",
             fmt::format("the body of bird {} forks: this cell and the one at {} follow the same cell",
                         head_glyphs[colour], describe(behind.front())),
             behind[i]});
        clear_all_behind(behind[i]);
      }
      lift(behind.front(), bird);
    }
    if (const auto first = heads_[colour]) {
      flaws_.push_back(
          {Harm::fatal, "repeated-head",
           fmt::format("another head '{}'; the first is at {}", head_glyphs[colour], describe(*first)),
           head});
      return;
    }
    heads_[colour] = head;
    board_.pieces.push_back(std::move(bird));
  }

  void clear_loose_body(Cell cell) {
    // A walk with more steps than the board has cells goes round in a loop, and ends on it.
    bool loops = true;
    for (int steps = 0; loops && steps < board_.size.area(); ++steps) {
      const Cell ahead = neighbour(cell, direction_of_arrow(board_.at(cell)).value_or(Direction::up));
      loops = board_.size.contains(ahead) && direction_of_arrow(board_.at(ahead));
      if (loops) cell = ahead;
    }
    if (loops) {
      flaws_.push_back(
          {Harm::fatal, "looping-body", "these body cells point at each other, and at no head", cell});
    } else {
      flaws_.push_back({Harm::fatal, "stray-body",
                        fmt::format("the body cell '{}' points at no head or body", board_.at(cell)), cell});
    }
    clear_all_behind(cell);
  }

  void clear_all_behind(Cell first) {
    for (std::vector<Cell> pending{first}; !pending.empty();) {
      const Cell cell = pending.back();
      pending.pop_back();
      board_.at(cell) = air;
      for (const Cell behind : cells_pointing_at(cell)) pending.push_back(behind);
    }
  }

  [[nodiscard]] boost::container::small_vector<Cell, 4> cells_pointing_at(Cell cell) const {
    boost::container::small_vector<Cell, 4> cells;
    for (const Direction direction : all_directions) {
      const Cell beside = neighbour(cell, direction);
      if (board_.size.contains(beside) && board_.at(beside) == arrow_of(opposite(direction))) {
        cells.push_back(beside);
      }
    }
    return cells;
  }

  Board& board_;
  Flaws& flaws_;
  std::array<std::optional<Cell>, head_glyphs.size()> heads_;
};

}  // namespace

Board read_board(BoardText text, Flaws& flaws) {
  Board board{text.size, std::move(text.cells)};
  // The inspector refuses such a board by its size alone.
  if (board.size.rows > max_side || board.size.cols > max_side) return board;
  PieceLifter(board, flaws).lift_all();
  apply_extras(text.extras, board, flaws);
  board.sort_pieces();
  return board;
}

}  // namespace levelsmith::snakebird
