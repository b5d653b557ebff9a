#include "engine/game/notation.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/typed_moves.hpp"
#include "games/snakebird/snakebird.hpp"
#include "games/snakebird/text/board_text.hpp"

namespace levelsmith {

namespace snakebird {
namespace {

ActorNames bird_names(const Board& board, bool classic) {
  ActorNames names{.actors = {}, .letters = head_glyphs, .noun = "bird"};
  const std::string glyphs = piece_glyphs(board, classic);
  for (std::size_t i = 0; i < board.pieces.size(); ++i) {
    if (board.pieces[i].kind == bird_piece) names.actors.push_back({board.pieces[i].id, glyphs[i]});
  }
  return names;
}

class BirdNotation final : public Notation {
 public:
  explicit BirdNotation(const Snakebird& game) : Notation(game), classic_(game.is_classic()) {}

  [[nodiscard]] std::string_view alphabet() const override {
    return classic_ ? ".#|@XRGB^>v<YO~0123456789" : ".#|@XRGB^>v<";
  }

  [[nodiscard]] std::span<const std::string_view> extra_keys() const override { return board_keys; }

  [[nodiscard]] Likeness likeness(std::string_view cells) const override {
    if (!classic_) return Likeness::possible;
    const auto is_classic_only = [](char c) { return c == 'Y' || c == portal || c == water || is_digit(c); };
    return std::ranges::any_of(cells, is_classic_only) ? Likeness::likely : Likeness::none;
  }

  [[nodiscard]] Board read(BoardText text, Flaws& flaws) const override {
    return read_board(std::move(text), flaws);
  }

  [[nodiscard]] BoardText write(const Board& board) const override { return write_board(board, classic_); }

  [[nodiscard]] ParsedMoves read_moves(const Board& board, std::string_view text) const override {
    return read_typed_moves(text, game().about().controls, bird_names(board, classic_));
  }

  [[nodiscard]] std::string write_moves(const Board& board, std::span<const Move> moves) const override {
    const ActorNames names = bird_names(board, classic_);
    std::string text;
    std::optional<int> actor;
    for (const Move move : moves) {
      if (actor != move.actor) text += (actor ? " " : "") + names.of(move.actor);
      actor = move.actor;
      text += letter_of(direction_of(move));
    }
    return text;
  }

  [[nodiscard]] std::string_view no_answer() const override { return "-1"; }
  [[nodiscard]] const Game& contest_game() const override { return snakebird::game(false); }

  [[nodiscard]] Board contest_board(Board board) const override {
    std::ranges::replace(board.tiles, water, spike);
    return board;
  }

 private:
  bool classic_;
};

}  // namespace
}  // namespace snakebird

std::shared_ptr<const Notation> snakebird::make_notation(const Snakebird& game) {
  return std::make_shared<BirdNotation>(game);
}

}  // namespace levelsmith
