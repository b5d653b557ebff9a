#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/link.hpp"
#include "formats/snakefall.hpp"

namespace levelsmith {

namespace snakefall {
namespace {

constexpr std::size_t max_replay_moves = 1'000'000;
/// Far past what the inspector accepts, so that it is the one to name the limit.
constexpr std::size_t max_object_cells = 100'000;

/// Forks disagree on some of these.
constexpr auto fork_tiles = std::to_array<std::pair<char, std::string_view>>({
    {'6', "upward platform"},
    {'u', "one-way platform or wall"},
    {'d', "one-way platform or wall"},
    {'l', "one-way platform or wall"},
    {'r', "one-way platform or wall"},
    {'w', "wooden platform or water"},
    {'f', "foam"},
    {'t', "diggable dirt"},
    {'o', "open gate or lift"},
    {'c', "closed gate or lift"},
    {'P', "rainbow platform"},
    {'p', "trellis"},
    {'C', "cloud"},
    {'b', "bubble"},
    {'v', "lava"},
});

/// Hands out a link's characters with the runs expanded and the blanks left out.
class RunExpander {
 public:
  explicit RunExpander(std::string_view text) : text_(text) { load(); }

  [[nodiscard]] bool at_end() const { return left_ == 0; }
  /// 0 at the end.
  [[nodiscard]] char peek() const { return at_end() ? '\0' : current_; }
  [[nodiscard]] std::size_t offset() const { return offset_; }

  void advance() {
    if (left_ == 0) return;
    --left_;
    if (left_ == 0) load();
  }

  bool take(std::string_view wanted) {
    RunExpander ahead = *this;
    for (const char c : wanted) {
      if (ahead.peek() != c) return false;
      ahead.advance();
    }
    *this = ahead;
    return true;
  }

  void expect(std::string_view wanted) {
    if (!take(wanted)) fail_expecting(fmt::format("'{}'", wanted));
  }

  int number(std::string_view meaning) {
    if (!is_digit(peek())) fail_expecting(meaning);
    std::int64_t value = 0;
    for (; is_digit(peek()); advance()) {
      value = value * 10 + (peek() - '0');
      if (value > INT_MAX) fail("this number is too large");
    }
    return static_cast<int>(value);
  }

  [[noreturn]] void fail(const std::string& message, std::string_view code = "bad-link") const {
    throw LinkError(code, message, offset_);
  }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    if (at_end()) fail(fmt::format("the link is cut short: expected {}", wanted));
    fail(fmt::format("expected {}, not '{}'", wanted, terminal_safe({&current_, 1})));
  }

 private:
  void load() {
    offset_ = std::min(text_.find_first_not_of(" \t\r\n", next_), text_.size());
    const std::string_view rest = text_.substr(offset_);
    if (rest.empty()) return;
    const bool is_run = rest.front() == '*';
    if (is_run && rest.size() < 3) fail("the link is cut short inside a run");
    const std::size_t count = is_run ? run_counts.find(rest[1]) : 0;
    if (count == std::string_view::npos) fail("'*' has to be followed by a letter or digit");
    left_ = is_run ? shortest_run + count : 1;
    current_ = rest[is_run ? 2 : 0];
    next_ = offset_ + (is_run ? 3 : 1);
  }

  std::string_view text_;
  /// Where the current run starts, and the next.
  std::size_t offset_ = 0;
  std::size_t next_ = 0;
  char current_ = 0;
  std::size_t left_ = 0;
};

[[noreturn]] void refuse_fork(const RunExpander& text, std::string_view what) {
  text.fail(fmt::format("{} belongs to a fork of Snakefall, and is outside the rules", what), "fork-tile");
}

Board read_header(RunExpander& text) {
  if (!text.take(current_tag) && !text.take(old_tag)) {
    text.fail(fmt::format("a Snakefall level starts with {} or {}", current_tag, old_tag));
  }
  if (text.peek() == 'v')
    text.fail("this is Snakefall's format of before August 2015, which it no longer opens");
  text.expect("&");
  const std::size_t offset = text.offset();
  const int rows = text.number("the number of rows");
  text.expect("&");
  const int cols = text.number("the number of columns");
  text.expect("?");
  return empty_link_board({rows, cols}, offset);
}

void read_map(RunExpander& text, Board& board) {
  const auto wrong_size = [&](std::string_view found) {
    text.fail(fmt::format("the map has {} cells, but {} rows of {} make {}", found, board.size.rows,
                          board.size.cols, board.size.area()));
  };
  for (int index = 0; index < board.size.area(); ++index, text.advance()) {
    const char digit = text.peek();
    const Cell cell = board.size.cell(index);
    if (digit >= '0' && digit <= '5') {
      board.tiles[index] = tiles[digit - '0'];
      if (digit == fruit_digit) board.pieces.push_back({PieceKind::item, 0, {cell}});
      continue;
    }
    if (text.at_end()) text.fail_expecting("the rest of the map");
    if (digit == '/') wrong_size(std::to_string(index));
    for (const auto& [letter, name] : fork_tiles) {
      if (letter == digit)
        refuse_fork(text, fmt::format("the tile '{}' ({}) at {}", digit, name, describe(cell)));
    }
    text.fail(fmt::format("'{}' at {} is no Snakefall tile", terminal_safe({&digit, 1}), describe(cell)),
              "unknown-tile");
  }
  if (is_digit(text.peek())) wrong_size("more");
  text.expect("/");
}

/// `room` is how many more cells the objects may have.
Piece read_object(RunExpander& text, Size size, std::size_t& room) {
  if (text.peek() == 'p') refuse_fork(text, "the object 'p' (poison fruit)");
  if (text.peek() == 'x') refuse_fork(text, "the object 'x'");
  const std::size_t kind = object_letters.find(text.peek());
  if (kind == std::string_view::npos) text.fail_expecting("an object: s, b or f");
  text.advance();
  Piece piece{static_cast<PieceKind>(kind), text.number("an id")};
  if (piece.kind == PieceKind::item) piece.id = 0;
  text.expect("?");
  do {
    const RunExpander start = text;
    const int index = text.number("a cell number");
    if (index >= size.area()) start.fail(fmt::format("cell {} is outside the board", index));
    if (room-- == 0) start.fail("the objects have far more cells than the board", "too-large");
    piece.cells.push_back(size.cell(index));
  } while (piece.kind != PieceKind::item && text.take("&"));
  text.expect("/");
  if (piece.kind == PieceKind::object && text.take("?") && !text.take("/")) {
    refuse_fork(text, "a block's second list of cells (splocks)");
  }
  return piece;
}

}  // namespace
}  // namespace snakefall

Board read_snakefall_level(std::string_view text) {
  snakefall::RunExpander expanded(text);
  Board board = snakefall::read_header(expanded);
  snakefall::read_map(expanded, board);
  for (std::size_t room = snakefall::max_object_cells; !expanded.at_end();) {
    board.pieces.push_back(snakefall::read_object(expanded, board.size, room));
  }
  board.sort_pieces();
  return board;
}

Moves read_snakefall_replay(std::string_view text) {
  snakefall::RunExpander expanded(text);
  expanded.expect(snakefall::replay_tag);
  Moves moves;
  for (int actor = 0; !expanded.at_end(); expanded.advance()) {
    if (is_digit(expanded.peek())) actor = expanded.number("an id");
    const auto direction = direction_of_letter(expanded.peek());
    if (!direction || letter_of(*direction) != expanded.peek())
      expanded.fail_expecting("a move: u, d, l or r");
    if (moves.size() == snakefall::max_replay_moves) {
      expanded.fail(fmt::format("it has more than {} moves", snakefall::max_replay_moves));
    }
    moves.push_back({actor, *direction});
  }
  return moves;
}

}  // namespace levelsmith
