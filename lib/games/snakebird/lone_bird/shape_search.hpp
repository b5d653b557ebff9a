#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "engine/core/buffer.hpp"
#include "games/snakebird/lone_bird/shapes.hpp"
#include "games/snakebird/rules/terrain.hpp"

namespace levelsmith::snakebird {

/// Walks a lone bird's states. A state is a shape, the head's cell, and the set of fruit that is left.
template <int BoardWords>
class ShapeSearch {
 public:
  using Cells = std::conditional_t<BoardWords == 1, std::uint64_t, __uint128_t>;
  static constexpr int most_fruit = 5;

  /// Breadth first, as if there were no exit: one changes nothing until it ends the level. `go_on` is told
  /// each number of moves, and the cells that the head passes in the last of them with all the fruit eaten.
  template <class GoOn>
  void run(const Board& board, const GoOn& go_on) {
    set_out(board);
    std::uint64_t found = 0;
    for (int length = 1; moves_.size() > 0; ++length) {
      if (!go_on(length, make_moves(found))) return;
      states += found;
    }
  }

  /// Those from which moves have been tried.
  std::uint64_t states = 0;
  Cells exits = 0;
  /// The cells of the bird and the fruit at the start.
  Cells occupied = 0;

 private:
  static constexpr int cell_count = BoardWords * word_bits;
  // From its low end, a move holds a direction, a shape, a set of fruit and the head's cell.
  static constexpr int fruit_offset = 2 + Shapes::bits;
  static constexpr int head_offset = fruit_offset + most_fruit;

  /// For one shape and set of fruit, the cells of the head at which some part of the bird...
  struct Places {
    /// ...rests on something,
    Cells held = 0;
    /// ...is on a spike,
    Cells hurt = 0;
    /// ...or does either or is in the bottom row.
    Cells stopped = 0;
    /// Where it can rest unhurt, and has not been yet.
    Cells unseen = held & ~hurt;
  };

  /// By a set of directions, those directions in a row.
  static constexpr auto direction_lists = [] {
    std::array<std::array<std::uint32_t, 4>, 16> lists{};
    for (unsigned set = 0; set < lists.size(); ++set) {
      std::size_t count = 0;
      for (unsigned rest = set; rest != 0; rest &= rest - 1) lists[set][count++] = std::countr_zero(rest);
    }
    return lists;
  }();

  static Cells bit(unsigned cell) { return Cells{1} << cell; }
  static Cells plain(const Bits<BoardWords>& cells) { return std::bit_cast<Cells>(cells); }
  static Cells rotated(Cells cells, unsigned by) {
    return cells << (by % cell_count) | cells >> (-by % cell_count);
  }
  static unsigned first_of(Cells cells) {
    if constexpr (BoardWords == 1) {
      return std::countr_zero(cells);
    } else {
      return std::bit_cast<Bits<BoardWords>>(~cells & (cells - 1)).count();
    }
  }

  void set_out(const Board& board) {
    const Terrain<SizeClass{.board_words = BoardWords}> terrain(board);
    const Size size = board.size;
    const Piece& bird = board.pieces.front();
    offsets_ = terrain.offsets;
    exits = plain(terrain.exits);
    solid_ = plain(terrain.solid);
    spikes_ = plain(terrain.spikes);
    bottom_row_ = plain(terrain.bottom_row);
    column_ = 0;
    for (int row = 0; row < size.rows; ++row) column_ |= bit(row * size.cols);
    for (int cell = 0; cell < cell_count; cell += 8) {
      std::uint64_t ways = 0;
      for (int way = 0; way < 4; ++way) ways |= spread((~terrain.stops_pushes[way]).field(cell, 8)) << way;
      std::memcpy(&open_ways_[cell], &ways, sizeof ways);
    }

    occupied = 0;
    for (const Cell cell : bird.cells) occupied |= bit(size.index(cell));
    fruit_at_ = {};
    fruit_count_ = static_cast<int>(board.pieces.size()) - 1;
    for (int i = 0; i < fruit_count_; ++i) {
      const int cell = size.index(board.pieces[1 + i].cells.front());
      fruit_at_[cell] = static_cast<std::uint8_t>(1U << i);
      fruit_cells_[i] = bit(cell);
      occupied |= bit(cell);
    }
    full_length_ = static_cast<int>(bird.cells.size()) + fruit_count_;
    places_ = {};

    const auto fruit = static_cast<unsigned>(low_bits(fruit_count_));
    const unsigned shape = shapes_->number_of(bird);
    const unsigned head = size.index(bird.cells.front());
    survey(fruit)[shape].unseen &= ~bit(head);
    moves_.resize(4);
    moves_.resize(list_moves(shape, fruit, head, moves_.data()));
    states = 1;
  }

  /// Each of eight bits in a byte of its own.
  static std::uint64_t spread(std::uint64_t bits) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    return ((bits * ones & 0x8040201008040201) + 0x7f * ones) >> 7 & ones;
  }

  /// A shape touches what its head does, and what the rest does one cell behind. Rotating wraps round only
  /// where the shape would not fit on the board.
  Places* survey(unsigned fruit) {
    Cells firm = solid_;
    for (int i = 0; i < fruit_count_; ++i) firm |= (fruit >> i & 1) != 0 ? fruit_cells_[i] : 0;
    const Cells perches = firm >> offsets_[index_of(Direction::down)];
    const Places head{perches, spikes_, perches | spikes_ | bottom_row_};
    const std::size_t count = shapes_->count_up_to[full_length_ - count_bits(fruit)];
    storage_[fruit].resize(count);
    Places* const places = places_[fruit] = storage_[fruit].data();
    places[0] = head;
    for (std::size_t shape = 1; shape < count; ++shape) {
      const Places& rest = places[shapes_->rest[shape]];
      const auto step = static_cast<unsigned>(offsets_[shapes_->facing[shape]]);
      places[shape] = {head.held | rotated(rest.held, step), head.hurt | rotated(rest.hurt, step),
                       head.stopped | rotated(rest.stopped, step)};
    }
    return places;
  }

  /// Always writes four, and counts those that are real.
  std::size_t list_moves(unsigned shape, unsigned fruit, unsigned head, std::uint32_t* moves) const {
    const unsigned open = open_ways_[head] & shapes_->free_ways[shape];
    const auto ways = direction_lists[open];
    const std::uint32_t state = shape << 2 | fruit << fruit_offset | head << head_offset;
    for (std::size_t i = 0; i < ways.size(); ++i) moves[i] = state + ways[i];
    return count_bits(open);
  }

  /// Replaces the moves with those of the new states that they lead to. It has next to no branches, which
  /// would be mispredicted.
  Cells make_moves(std::uint64_t& found) {
    std::swap(moves_, made_);
    moves_.resize(4 * made_.size());
    std::uint32_t* next = moves_.data();
    std::uint64_t fresh = 0;
    Cells passed = 0;
    for (const std::uint32_t move : made_) {
      const unsigned target = (move >> head_offset) + offsets_[move % 4];
      const unsigned fruit_before = move >> fruit_offset & low_bits(most_fruit);
      const unsigned fruit = fruit_before & ~unsigned{fruit_at_[target]};
      const unsigned shape = shapes_->after[move & low_bits(fruit_offset)][fruit == fruit_before];
      Places* all_places = places_[fruit];
      if (all_places == nullptr) [[unlikely]]
        all_places = survey(fruit);
      Places& places = all_places[shape];
      const Cells way_down = column_ << target;
      const Cells stops = way_down & places.stopped;
      const Cells landing = stops & -stops;
      passed |= way_down & ((landing - 1) | (landing & ~places.hurt)) & -Cells{fruit == 0};
      const unsigned head = first_of(stops);
      const auto is_new = static_cast<std::size_t>((landing & places.unseen) >> head);
      places.unseen &= ~landing;
      next += list_moves(shape, fruit, head, next) & -is_new;
      fresh += is_new;
    }
    moves_.resize(next - moves_.data());
    found = fresh;
    return passed;
  }

  const Shapes* shapes_ = &Shapes::all();
  std::array<int, 4> offsets_{};
  Cells solid_ = 0;
  Cells spikes_ = 0;
  Cells bottom_row_ = 0;
  Cells column_ = 0;
  /// By cell, a bit for each direction that the terrain allows, and the bit of its fruit.
  std::array<std::uint8_t, cell_count> open_ways_{};
  std::array<std::uint8_t, cell_count> fruit_at_{};
  std::array<Cells, most_fruit> fruit_cells_{};
  int fruit_count_ = 0;
  int full_length_ = 0;
  /// By set of fruit, then by shape; null until the search comes to that set.
  std::array<Places*, 1U << most_fruit> places_{};
  std::array<Buffer<Places>, 1U << most_fruit> storage_;
  Buffer<std::uint32_t> moves_;
  Buffer<std::uint32_t> made_;
};

}  // namespace levelsmith::snakebird
