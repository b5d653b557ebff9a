#include "games/laser_maze/safety_map.hpp"

#include <algorithm>

#include "engine/core/bits.hpp"
#include "engine/core/cpu.hpp"
#include "engine/core/tile_chunk.hpp"
#include "games/laser_maze/laser_maze.hpp"
#include "games/laser_maze/quad.hpp"

namespace levelsmith::laser_maze {
namespace {

int strips_for(Size size) {
  return (size.cols + word_bits - 1) / word_bits;
}

/// At least one empty row follows the last.
int strip_words_for(Size size) {
  return (size.rows / SafetyMap::band_rows + 1) * SafetyMap::band_rows;
}

}  // namespace

std::uint64_t SafetyMap::bytes_for(Size size) {
  return sizeof(std::uint64_t) * plane_count * (strips_for(size) + 2) * strip_words_for(size);
}

void SafetyMap::assign(const Board& board) {
  size_ = board.size;
  strips_ = strips_for(size_);
  strip_words_ = strip_words_for(size_);
  words_.assign(static_cast<std::size_t>(plane_count) * word_count(), 0);
  run_with_best_instructions([&] {
    read_tiles(board);
    for (int strip = 0; strip < strips_; ++strip) cast_along_columns(strip);
    for (int row = 0; row < size_.rows; row += Quad::size) {
      cast_along_rows<Direction::right>(row);
      cast_along_rows<Direction::left>(row);
    }
  });
}

void SafetyMap::read_tiles(const Board& board) {
  const Size size = size_;
  const std::string_view tiles = board.tiles;
  const std::array planes{plane(0), plane(1), plane(2), plane(3), plane(open_plane)};
  for (int col = 0; col < size.cols; col += word_bits) {
    const std::uint64_t inside = size.cols - col >= word_bits ? ~std::uint64_t{0} : low_bits(size.cols - col);
    const int first = word_of({0, col});
    for (int row = 0; row < size.rows; ++row) {
      const TileChunk chunk(tiles, size.index({row, col}));
      std::uint64_t closed = chunk.matching(wall);
      for (const Direction facing : all_directions) {
        const std::uint64_t turrets = chunk.matching(arrow_of(facing)) & inside;
        planes[index_of(facing)][first + row] = turrets;
        closed |= turrets;
      }
      planes[open_plane][first + row] = inside & ~closed;
    }
  }
}

/// Sweeps down and then up, carrying the beams from row to row. This gives the safe planes their first
/// values.
void SafetyMap::cast_along_columns(int strip) {
  const int first = word_of({0, strip * word_bits});
  const int last = first + size_.rows - 1;
  const std::uint64_t* open = plane(open_plane);
  for (int phase = 0; phase < phase_count; ++phase) {
    std::uint64_t* safe = plane(first_safe_plane + phase);
    const std::uint64_t* firing_down = plane(drawn_facing(Direction::down, phase));
    const std::uint64_t* firing_up = plane(drawn_facing(Direction::up, phase));
    std::uint64_t beams = 0;
    for (int word = first; word <= last; ++word) {
      safe[word] = open[word] & ~beams;
      beams = (beams & open[word]) | firing_down[word];
    }
    beams = 0;
    for (int word = last; word >= first; --word) {
      safe[word] &= ~beams;
      beams = (beams & open[word]) | firing_up[word];
    }
  }
}

/// Four rows at once, strip after strip, carrying the beams that leave one strip into the next.
template <Direction Firing>
void SafetyMap::cast_along_rows(int first_row) {
  constexpr bool rightward = Firing == Direction::right;
  const auto advance = [](const Quad& cells, int count) {
    return rightward ? cells << count : cells >> count;
  };
  std::array<Quad, phase_count> entering{};
  for (int i = 0; i < strips_; ++i) {
    const int word = word_of({first_row, (rightward ? i : strips_ - 1 - i) * word_bits});
    const Quad open = Quad::load(plane(open_plane) + word);
    for (int phase = 0; phase < phase_count; ++phase) {
      const Quad turrets = Quad::load(plane(drawn_facing(Firing, phase)) + word);
      const Quad lit = cast_beams(advance(turrets, 1) | entering[phase], open, word_bits, advance);
      std::uint64_t* safe = plane(first_safe_plane + phase) + word;
      (Quad::load(safe) & ~lit).store(safe);
      entering[phase] = rightward ? (lit | turrets) >> (word_bits - 1) : (lit | turrets) << (word_bits - 1);
    }
  }
}

}  // namespace levelsmith::laser_maze
