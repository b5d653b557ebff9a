#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/board.hpp"
#include "games/laser_maze/beams.hpp"

namespace levelsmith::laser_maze {

/// Where the player may stand after each number of moves mod 4, as bitboards.
///
/// The maze is cut into strips of 64 columns, with a word for each row of a strip, so that the rows above and
/// below are the words before and after. Empty words surround the maze: no neighbour needs a bounds check.
class SafetyMap {
 public:
  /// Rows are handled in bands of this many, and each strip is a whole number of bands.
  static constexpr int band_rows = 8;

  /// Reuses the memory of the maze before.
  void assign(const Board& board);

  [[nodiscard]] int strip_words() const { return strip_words_; }
  [[nodiscard]] int word_count() const { return (strips_ + 2) * strip_words_; }
  [[nodiscard]] int word_of(Cell cell) const { return (cell.col / 64 + 1) * strip_words_ + cell.row; }
  [[nodiscard]] static std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << (cell.col % 64); }

  [[nodiscard]] const std::uint64_t* safe(int phase) const { return plane(first_safe_plane + phase); }
  [[nodiscard]] bool is_safe(Cell cell, int phase) const {
    return (safe(phase)[word_of(cell)] & bit_of(cell)) != 0;
  }
  [[nodiscard]] bool is_open(Cell cell) const {
    return (plane(open_plane)[word_of(cell)] & bit_of(cell)) != 0;
  }

  /// What `assign` allocates for a maze of this size, at most.
  static std::uint64_t bytes_for(Size size);

 private:
  // The first four planes are the turrets, by the way they are drawn.
  static constexpr int open_plane = 4;
  static constexpr int first_safe_plane = 5;
  static constexpr int plane_count = first_safe_plane + phase_count;

  [[nodiscard]] const std::uint64_t* plane(int index) const {
    return words_.data() + std::ptrdiff_t{index} * word_count();
  }
  std::uint64_t* plane(int index) { return words_.data() + std::ptrdiff_t{index} * word_count(); }

  void read_tiles(const Board& board);
  void cast_along_columns(int strip);
  template <Direction Firing>
  void cast_along_rows(int first_row);

  Size size_;
  int strips_ = 0;
  int strip_words_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace levelsmith::laser_maze
