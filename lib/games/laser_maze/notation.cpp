#include "engine/game/notation.hpp"

#include <utility>

#include "engine/game/typed_moves.hpp"
#include "games/laser_maze/laser_maze.hpp"

namespace levelsmith {

namespace {

class MazeNotation final : public Notation {
 public:
  explicit MazeNotation(const Game& game) : game_(game) {}

  [[nodiscard]] std::string_view alphabet() const override { return ".#SG^>v<"; }

  [[nodiscard]] Likeness likeness(std::string_view cells) const override {
    return cells.find(laser_maze::start) != std::string_view::npos ? Likeness::certain : Likeness::none;
  }

  [[nodiscard]] Board read(BoardText text, Flaws& /*flaws*/) const override {
    return {text.size, std::move(text.cells)};
  }

  [[nodiscard]] BoardText write(const Board& board) const override { return {board.size, board.tiles}; }

  [[nodiscard]] ParsedMoves read_moves(const Board& /*board*/, std::string_view text) const override {
    return read_typed_moves(text);
  }

  [[nodiscard]] std::string write_moves(const Board& /*board*/, std::span<const Move> moves) const override {
    std::string text;
    for (const Move move : moves) text += letter_of(move.direction);
    return text;
  }

  [[nodiscard]] std::string_view no_answer() const override { return "impossible"; }
  [[nodiscard]] const Game& contest_game() const override { return game_; }

 private:
  const Game& game_;
};

}  // namespace

const Notation& LaserMaze::notation() const {
  static const MazeNotation notation(*find_game(name()));
  return notation;
}

}  // namespace levelsmith
