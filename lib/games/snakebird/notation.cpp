#include "games/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "games/snakebird/board_text.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith {

namespace snakebird {
namespace {

/// How a solution names each bird: by its head's letter, or else by its id in brackets.
class Selectors {
 public:
  Selectors(const Board& board, bool classic) {
    const std::string glyphs = piece_glyphs(board, classic);
    for (std::size_t i = 0; i < board.pieces.size(); ++i) {
      if (board.pieces[i].kind == PieceKind::bird) birds_.push_back({board.pieces[i].id, glyphs[i]});
    }
  }

  [[nodiscard]] std::optional<int> only_bird() const {
    return birds_.size() == 1 ? std::optional(birds_.front().id) : std::nullopt;
  }

  [[nodiscard]] std::string of(int id) const {
    const auto bird = std::ranges::find(birds_, id, &Lettered::id);
    return bird != birds_.end() && bird->letter != '\0' ? std::string(1, bird->letter)
                                                        : fmt::format("[{}]", id);
  }

  [[nodiscard]] std::optional<int> find(std::string_view selector) const {
    const std::string wanted = lower_case(selector);
    for (const Lettered& bird : birds_) {
      if (wanted == lower_case(of(bird.id)) || wanted == fmt::format("[{}]", bird.id)) return bird.id;
    }
    return std::nullopt;
  }

 private:
  struct Lettered {
    int id;
    char letter;
  };
  std::vector<Lettered> birds_;
};

/// Empty unless the text starts with one.
std::string_view selector_at_start(std::string_view text, bool red_is_a_bird) {
  if (text.front() == '[') return text.substr(0, text.find(']') + 1);
  const bool is_letter = std::string_view("GBYgby").find(text.front()) != std::string_view::npos;
  return is_letter || (red_is_a_bird && text.front() == 'R') ? text.substr(0, 1) : std::string_view();
}

ParsedMoves read_bird_moves(const Selectors& selectors, std::string_view text) {
  // Typed in capitals, R is either the red bird or a move to the right.
  const bool in_capitals = text.find_first_of("udlr") == std::string_view::npos;
  const std::size_t first_r = text.find('R');
  const bool only_moves_can_follow = selectors.only_bird() && first_r > text.find_first_of("UDL");
  if (in_capitals && first_r != std::string_view::npos && selectors.find("R") && !only_moves_can_follow) {
    return {.error = "R could be the red bird or a move right; write moves in lower case",
            .error_offset = static_cast<int>(first_r)};
  }

  ParsedMoves parsed;
  std::optional<int> actor = selectors.only_bird();
  for (int at = 0; std::cmp_less(at, text.size()); ++at) {
    if (separates_moves(text[at])) continue;
    if (const std::string_view selector = selector_at_start(text.substr(at), !in_capitals);
        !selector.empty()) {
      actor = selectors.find(selector);
      if (!actor) {
        return {.error = fmt::format("the board has no bird {}", shortened(terminal_safe(selector), 14)),
                .error_offset = at};
      }
      at += static_cast<int>(selector.size()) - 1;
      continue;
    }
    const auto direction = direction_of_letter(text[at]);
    if (!direction) return {.error = "expected a move (u, d, l, r) or a head's letter", .error_offset = at};
    if (!actor)
      return {.error = "a head's letter has to say which bird moves, as in Rrru Gld", .error_offset = at};
    parsed.moves.push_back({*actor, *direction});
    parsed.offsets.push_back(at);
  }
  return parsed;
}

class BirdNotation final : public Notation {
 public:
  explicit BirdNotation(bool classic) : classic_(classic) {}

  [[nodiscard]] std::string_view alphabet() const override {
    return classic_ ? ".#|@XRGB^>v<YO0123456789" : ".#|@XRGB^>v<";
  }

  [[nodiscard]] std::span<const std::string_view> extra_keys() const override { return board_keys; }

  [[nodiscard]] Likeness likeness(std::string_view cells) const override {
    if (!classic_) return Likeness::possible;
    const auto is_classic_only = [](char c) { return c == 'Y' || c == portal || is_digit(c); };
    return std::ranges::any_of(cells, is_classic_only) ? Likeness::likely : Likeness::none;
  }

  [[nodiscard]] Board read(BoardText text, Flaws& flaws) const override {
    return read_board(std::move(text), flaws);
  }

  [[nodiscard]] BoardText write(const Board& board) const override { return write_board(board, classic_); }

  [[nodiscard]] ParsedMoves read_moves(const Board& board, std::string_view text) const override {
    return read_bird_moves(Selectors(board, classic_), text);
  }

  [[nodiscard]] std::string write_moves(const Board& board, std::span<const Move> moves) const override {
    const Selectors selectors(board, classic_);
    std::string text;
    std::optional<int> actor;
    for (const Move move : moves) {
      if (actor != move.actor) text += (actor ? " " : "") + selectors.of(move.actor);
      actor = move.actor;
      text += letter_of(move.direction);
    }
    return text;
  }

  [[nodiscard]] std::string_view no_answer() const override { return "-1"; }
  [[nodiscard]] const Game& contest_game() const override { return *find_game(Snakebird().name()); }

 private:
  bool classic_;
};

}  // namespace
}  // namespace snakebird

const Notation& Snakebird::notation() const {
  static const snakebird::BirdNotation contest(false);
  static const snakebird::BirdNotation classic(true);
  return is_classic() ? classic : contest;
}

}  // namespace levelsmith
