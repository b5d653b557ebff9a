#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "games/snakebird/formats/formats.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

namespace {

constexpr std::string_view page_address = "https://wolfesoftware.com/snakefall/";
constexpr std::string_view replay_tag = "nmGTi8PB&";

/// The tile that each of the digits 0 to 5 stands for.
constexpr std::array digit_tiles{air, ground, spike, air, exit, portal};
constexpr char fruit_digit = '3';

/// In the order of `PieceKind`.
constexpr std::string_view object_letters = "sbf";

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

[[noreturn]] void refuse_fork(const LinkScanner& text, std::string_view what) {
  text.fail(fmt::format("{} belongs to a fork of Snakefall, and is outside the rules", what), "fork-tile");
}

Board read_header(LinkScanner& text) {
  if (!text.take(current_tag) && !text.take(old_tag)) {
    text.fail(fmt::format("a Snakefall level starts with {} or {}", current_tag, old_tag));
  }
  if (text.peek() == 'v')
    text.fail("this is Snakefall's format of before August 2015, which it no longer opens");
  text.expect("&");
  const LinkScanner start = text;
  const int rows = text.number("the number of rows");
  text.expect("&");
  const int cols = text.number("the number of columns");
  text.expect("?");
  return start.empty_board({rows, cols});
}

void read_map(LinkScanner& text, Board& board) {
  const auto wrong_size = [&](std::string_view found) {
    text.fail(fmt::format("the map has {} cells, but {} rows of {} make {}", found, board.size.rows,
                          board.size.cols, board.size.area()));
  };
  for (int index = 0; index < board.size.area(); ++index, text.advance()) {
    const char digit = text.peek();
    const Cell cell = board.size.cell(index);
    if (digit >= '0' && digit <= '5') {
      board.tiles[index] = digit_tiles[digit - '0'];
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
Piece read_object(LinkScanner& text, Size size, std::size_t& room) {
  if (text.peek() == 'p') refuse_fork(text, "the object 'p' (poison fruit)");
  if (text.peek() == 'x') refuse_fork(text, "the object 'x'");
  const std::size_t kind = object_letters.find(text.peek());
  if (kind == std::string_view::npos) text.fail_expecting("an object: s, b or f");
  text.advance();
  Piece piece{static_cast<PieceKind>(kind), text.number("an id")};
  if (piece.kind == PieceKind::item) piece.id = 0;
  text.expect("?");
  do {
    const LinkScanner start = text;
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

bool has_bird(const Board& board, int id) {
  return std::ranges::any_of(board.pieces,
                             [&](const Piece& piece) { return piece.kind == bird_piece && piece.id == id; });
}

/// A move of a bird that is gone stays, as the error that it is.
Moves without_blocked_moves(const Board& board, const Moves& moves) {
  const auto playthrough = game(true).play(board);
  Moves kept;
  bool playing = true;
  for (const Move move : moves) {
    if (playing) {
      const Outcome outcome = playthrough->play(move).outcome;
      if (outcome == Outcome::refused && has_bird(playthrough->position(), move.actor)) continue;
      playing = outcome == Outcome::playing;
    }
    kept.push_back(move);
  }
  return kept;
}

std::string compressed(std::string_view text) {
  constexpr std::size_t longest_run = shortest_run + run_counts.size() - 1;
  std::string packed;
  while (!text.empty()) {
    const std::size_t run = std::min({text.find_first_not_of(text.front()), text.size(), longest_run});
    if (run < shortest_run) {
      packed += text.substr(0, run);
    } else {
      packed += {'*', run_counts[run - shortest_run], text.front()};
    }
    text.remove_prefix(run);
  }
  return packed;
}

std::string map_text(const Board& board) {
  std::string map;
  for (const char tile : board.tiles)
    map += static_cast<char>('0' + (std::ranges::find(digit_tiles, tile) - digit_tiles.begin()));
  return compressed(map);
}

/// Never compressed: Snakefall expands only the map.
std::string objects_text(const Board& board) {
  std::string text;
  int fruit = 0;
  for (const Piece& piece : board.pieces) {
    text += object_letters[static_cast<int>(piece.kind)];
    text += std::to_string(piece.kind == PieceKind::item ? fruit++ : piece.id);
    char separator = '?';
    for (const Cell cell : piece.cells) {
      text += separator + std::to_string(board.size.index(cell));
      separator = '&';
    }
    text += '/';
  }
  return text;
}

std::string replay_text(std::span<const Move> moves) {
  std::string text(replay_tag);
  int actor = 0;
  for (const Move move : moves) {
    if (move.actor != actor) text += std::to_string(move.actor);
    actor = move.actor;
    text += letter_of(direction_of(move));
  }
  return compressed(text);
}

}  // namespace

Board read_snakefall_level(std::string_view link) {
  LinkScanner text(link, true);
  Board board = read_header(text);
  read_map(text, board);
  for (std::size_t room = max_object_cells; !text.at_end();)
    board.pieces.push_back(read_object(text, board.size, room));
  board.sort_pieces();
  return board;
}

Moves read_snakefall_replay(std::string_view link, const Board& board) {
  LinkScanner text(link, true);
  text.expect(replay_tag);
  Moves moves;
  for (int actor = 0; !text.at_end(); text.advance()) {
    if (is_digit(text.peek())) actor = text.number("an id");
    const auto direction = direction_of_letter(text.peek());
    if (!direction || letter_of(*direction) != text.peek()) text.fail_expecting("a move: u, d, l or r");
    if (!has_bird(board, actor)) text.fail(fmt::format("the board has no snake {}", actor));
    if (moves.size() == max_replay_moves)
      text.fail(fmt::format("it has more than {} moves", max_replay_moves));
    moves.emplace_back(actor, *direction);
  }
  return without_blocked_moves(board, moves);
}

std::string snakefall_level(const Board& board) {
  if (board.tiles.find(water) != std::string::npos) throw InputError("a Snakefall link has no water");
  return fmt::format("{}&{}&{}?{}/{}", current_tag, board.size.rows, board.size.cols, map_text(board),
                     objects_text(board));
}

std::string snakefall_replay(const Level& level) {
  const bool has_moves = level.given_solution && !level.given_solution->empty();
  return has_moves ? "#replay=" + replay_text(*level.given_solution) : "";
}

std::string snakefall_link(const Level& level) {
  return fmt::format("{}#level={}{}", page_address, snakefall_level(level.board), snakefall_replay(level));
}

}  // namespace levelsmith::snakebird
