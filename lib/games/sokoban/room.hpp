#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "engine/core/bits.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {

enum class Zone : std::uint8_t {
  /// Decoration, which is no part of the puzzle.
  outside,
  masonry,
  /// Where the player could walk if there were no boxes.
  room,
  /// Within the level's walls, but cut off from the room.
  sealed
};

/// By cell. On a board that has no player yet, all floor is sealed.
std::vector<Zone> zones_of(const Board& board);

constexpr bool is_on_edge(Size size, Cell cell) {
  return cell.row == 0 || cell.col == 0 || cell.row == size.rows - 1 || cell.col == size.cols - 1;
}

/// The smallest rectangle around some cells.
struct Enclosure {
  Cell first{max_side, max_side};
  Cell last;

  void add(Cell cell) {
    first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
    last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
  }
  [[nodiscard]] Size size() const { return {last.row - first.row + 1, last.col - first.col + 1}; }
};

/// The part of a board that is played on, as sets of spots. A spot is a cell's bit: they run row by row, with
/// an unused one between rows, so that a step is a shift. A state's key is the set of its boxes, with the
/// player's spot as a number in the bits below the first spot.
struct Room {
  static constexpr int most_words = 24;
  using Spots = Bits<most_words>;

  explicit Room(const Board& board);

  [[nodiscard]] int spot_of(Cell cell) const {
    return first_spot + (cell.row - corner.row) * stride + cell.col - corner.col;
  }
  [[nodiscard]] Cell cell_of(int spot) const {
    return {corner.row + (spot - first_spot) / stride, corner.col + (spot - first_spot) % stride};
  }
  /// What a step adds to a spot.
  [[nodiscard]] int offset(Direction direction) const {
    return std::array{-stride, 1, stride, -1}[index_of(direction)];
  }
  [[nodiscard]] bool is_floor(int spot) const { return spot >= 0 && spot < end_spot && floors.test(spot); }
  [[nodiscard]] bool starts_solved() const { return can_be_won && boxes == goals; }

  /// The board with the player and the room's boxes moved.
  [[nodiscard]] Board arranged(Board board, const Spots& new_boxes, int player_spot) const;

  Cell corner;
  int stride = 0;
  int first_spot = 0;
  int end_spot = 0;
  Spots floors;
  Spots goals;
  Spots boxes;
  int start = 0;
  /// False if a box or goal is sealed off alone.
  bool can_be_won = true;
};

/// The same bits in more or fewer words.
template <int Words>
Bits<Words> resized(std::span<const std::uint64_t> words) {
  Bits<Words> bits;
  std::copy_n(words.begin(), std::min<std::size_t>(words.size(), Words), bits.words.begin());
  return bits;
}

/// Calls `visit` with the fewest words that hold the room's keys, as a constant.
template <class Visit>
auto with_words(const Room& room, const Visit& visit) {
  if (room.end_spot <= word_bits) return visit(std::integral_constant<int, 1>());
  if (room.end_spot <= 2 * word_bits) return visit(std::integral_constant<int, 2>());
  if (room.end_spot <= 6 * word_bits) return visit(std::integral_constant<int, 6>());
  return visit(std::integral_constant<int, Room::most_words>());
}

/// Where the player can walk if there are no boxes, the player's own cell first.
std::vector<Cell> room_cells(const Board& board);

}  // namespace levelsmith::sokoban
