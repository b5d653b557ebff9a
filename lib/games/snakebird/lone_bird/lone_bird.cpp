#include "games/snakebird/lone_bird/lone_bird.hpp"

#include <bit>
#include <climits>

#include "engine/core/cpu.hpp"
#include "games/snakebird/lone_bird/shape_search.hpp"

namespace levelsmith::snakebird {
namespace {

/// The tables of all shapes for all sets of fruit are smaller than this.
constexpr std::uint64_t table_bytes = 1 << 20;
constexpr std::uint64_t bytes_per_state = 128;

bool is_lone_bird(const Board& board) {
  const KeyLayout layout(board, false);
  return layout.birds == 1 && layout.blocks == 0 && layout.fruit <= ShapeSearch<1>::most_fruit &&
         std::ssize(board.pieces.front().cells) + layout.fruit <= Shapes::most_cells &&
         board.size.area() <= 2 * word_bits && board.size.cols < word_bits &&
         board.tiles.find(portal) == std::string::npos && board.tiles.find(water) == std::string::npos;
}

/// Calls `use` with this thread's search for boards of this size.
template <class Use>
auto with_search(Size size, const Use& use) {
  thread_local ShapeSearch<1> small;
  thread_local ShapeSearch<2> large;
  const auto run = [&](auto& search) { return run_with_best_instructions([&] { return use(search); }); };
  return size.area() <= word_bits ? run(small) : run(large);
}

template <class Cells>
int last_of(Cells cells) {
  return std::bit_cast<Bits<sizeof(Cells) * CHAR_BIT / word_bits>>(cells).width() - 1;
}

}  // namespace

std::optional<LoneBirdResult> shortest_for_lone_bird(const Board& board, std::uint64_t max_states,
                                                     std::uint64_t max_memory) {
  if (max_memory <= table_bytes || !is_lone_bird(board)) return std::nullopt;
  const std::uint64_t most_states = std::min(max_states, (max_memory - table_bytes) / bytes_per_state);
  return with_search(board.size, [&](auto& search) {
    LoneBirdResult result;
    search.run(board, [&](int length, auto passed) {
      if ((passed & search.exits) != 0) result.length = length;
      return result.length == 0 && search.states <= most_states;
    });
    result.states = search.states;
    return search.states <= most_states ? std::optional(result) : std::nullopt;
  });
}

std::optional<LoneBirdResult> farthest_exit_for_lone_bird(const Board& board) {
  if (!is_lone_bird(board)) return std::nullopt;
  return with_search(board.size, [&]<class Search>(Search& search) {
    LoneBirdResult result;
    typename Search::Cells earlier = 0;
    search.run(board, [&](int length, auto passed) {
      const auto fresh = passed & ~earlier & ~search.occupied;
      if (fresh != 0) result = {length, 0, last_of(fresh)};
      earlier |= passed;
      return true;
    });
    result.states = search.states;
    return result;
  });
}

}  // namespace levelsmith::snakebird
