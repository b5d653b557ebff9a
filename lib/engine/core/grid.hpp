#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

namespace levelsmith {

/// In clockwise order, so that adding one is a quarter turn.
enum class Direction : std::uint8_t { up, right, down, left };

inline constexpr std::array all_directions{Direction::up, Direction::right, Direction::down, Direction::left};

constexpr int index_of(Direction direction) {
  return static_cast<int>(direction);
}

constexpr Direction turned(Direction direction, int quarters_clockwise) {
  return static_cast<Direction>((index_of(direction) + quarters_clockwise) & 3);
}

constexpr Direction opposite(Direction direction) {
  return turned(direction, 2);
}

constexpr char letter_of(Direction direction) {
  return "urdl"[index_of(direction)];
}

constexpr char arrow_of(Direction direction) {
  return "^>v<"[index_of(direction)];
}

/// Empty for a character that is no arrow.
constexpr std::optional<Direction> direction_of_arrow(char arrow) {
  for (const Direction direction : all_directions) {
    if (arrow == arrow_of(direction)) return direction;
  }
  return std::nullopt;
}

constexpr std::string_view name_of(Direction direction) {
  return std::array<std::string_view, 4>{"up", "right", "down", "left"}[index_of(direction)];
}

/// Counted from 0 at the top left.
struct Cell {
  int row = 0;
  int col = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
};

constexpr Cell neighbour(Cell cell, Direction direction) {
  constexpr std::array row_steps{-1, 0, 1, 0};
  constexpr std::array col_steps{0, 1, 0, -1};
  return {cell.row + row_steps[index_of(direction)], cell.col + col_steps[index_of(direction)]};
}

/// The way from a cell to one beside it.
constexpr Direction direction_between(Cell from, Cell to) {
  if (to.row != from.row) return to.row < from.row ? Direction::up : Direction::down;
  return to.col < from.col ? Direction::left : Direction::right;
}

constexpr int manhattan_distance(Cell a, Cell b) {
  return (a.row < b.row ? b.row - a.row : a.row - b.row) + (a.col < b.col ? b.col - a.col : a.col - b.col);
}

struct Size {
  int rows = 0;
  int cols = 0;

  [[nodiscard]] constexpr int area() const { return rows * cols; }
  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  [[nodiscard]] constexpr int index(Cell cell) const { return cell.row * cols + cell.col; }
  [[nodiscard]] constexpr Cell cell(int index) const { return {index / cols, index % cols}; }

  friend constexpr bool operator==(Size, Size) = default;
};

}  // namespace levelsmith
