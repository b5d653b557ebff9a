#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/link.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith {

namespace {

class AnhingaParser {
 public:
  explicit AnhingaParser(std::string_view text) : text_(text) {}

  Board parse() {
    read_size();
    expect('E');
    place_tile(snakebird::exit);
    expect('G');
    while (at_position()) place_tile(snakebird::ground);
    expect('K');
    while (at_position()) place_tile(snakebird::spike);
    expect('F');
    while (at_position()) add_piece({PieceKind::item, 0, {position()}});
    if (take('P')) {
      place_tile(snakebird::portal);
      place_tile(snakebird::portal);
    }
    for (int id = 0; take('B'); ++id) read_block(id);
    for (int id = 0; take('S'); ++id) read_bird(id);
    if (at_ < text_.size()) fail_expecting("a snake, 'S', or the end of the link");
    board_.sort_pieces();
    return std::move(board_);
  }

 private:
  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  [[nodiscard]] bool at_position() const { return peek() >= 'a' && peek() <= 'z'; }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    throw LinkError("bad-link",
                    at_ == text_.size()
                        ? fmt::format("the link is cut short: expected {}", wanted)
                        : fmt::format("expected {}, not '{}'", wanted, terminal_safe(text_.substr(at_, 1))),
                    at_);
  }

  bool take(char wanted) {
    const bool found = peek() == wanted;
    at_ += found ? 1 : 0;
    return found;
  }

  void expect(char wanted) {
    if (!take(wanted)) fail_expecting(fmt::format("'{}'", wanted));
  }

  int number(std::string_view meaning) {
    const std::size_t first = at_;
    while (is_digit(peek())) ++at_;
    if (at_ == first) fail_expecting(meaning);
    return whole_number(text_.substr(first, at_ - first)).value_or(INT_MAX);
  }

  /// Two letters in base 26, counting down each column.
  Cell position() {
    int index = 0;
    for (int letters = 0; letters < 2; ++letters, ++at_) {
      if (!at_position()) fail_expecting("a position of two small letters");
      index = index * 26 + (peek() - 'a');
    }
    if (index >= board_.size.area())
      throw LinkError("bad-link", "this position is outside the board", at_ - 2);
    return {index % board_.size.rows, index / board_.size.rows};
  }

  void read_size() {
    const int cols = number("the width");
    expect('b');
    board_ = empty_link_board({number("the height"), cols}, 0);
    std::fill(board_.tiles.end() - cols, board_.tiles.end(), snakebird::water);
  }

  void place_tile(char tile) {
    const Cell cell = position();
    if (board_.at(cell) == snakebird::water && tile == snakebird::spike) return;
    if (board_.at(cell) != snakebird::air && board_.at(cell) != tile) {
      throw LinkError("overlap", fmt::format("two tiles stand at {}", describe(cell)), at_ - 2);
    }
    board_.at(cell) = tile;
  }

  void add_piece(Piece piece) {
    if (std::cmp_greater(board_.pieces.size(), board_.size.area())) {
      throw LinkError("too-large", "the link has more pieces than cells", at_);
    }
    board_.pieces.push_back(std::move(piece));
  }

  void read_block(int id) {
    Piece block{PieceKind::object, id, {position()}};
    while (at_position()) block.cells.push_back(position());
    add_piece(std::move(block));
  }

  void read_bird(int id) {
    Piece bird{PieceKind::actor, id, {position()}};
    for (; !at_position(); ++at_) {
      const auto direction = direction_of_letter(peek());
      if (!direction) break;
      bird.cells.push_back(neighbour(bird.cells.back(), *direction));
      if (!board_.size.contains(bird.cells.back())) {
        throw LinkError("bad-link", "this step takes the snake off the board", at_);
      }
    }
    add_piece(std::move(bird));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  Board board_;
};

}  // namespace

Board read_anhinga_level(std::string_view text) {
  return AnhingaParser(text).parse();
}

}  // namespace levelsmith
