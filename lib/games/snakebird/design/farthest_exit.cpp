#include "games/snakebird/design/farthest_exit.hpp"

#include "core/buffer.hpp"
#include "core/cpu.hpp"
#include "games/snakebird/rules.hpp"

namespace levelsmith::snakebird {
namespace {

/// Keys this short index a bitmap, so the search needs no hashing.
constexpr int most_key_bits = 22;

/// An exit changes nothing until it ends the level. So one search without it finds, for every cell, the first
/// move in which the head passes there with all the fruit eaten: the length of the level with that exit.
template <int BoardWords>
class ExitSearch {
 public:
  Stretch run(Board& board, const Census& census) {
    const BirdRules rules(board, census);
    const Terrain<size_class> terrain(board);
    const Cells taken = terrain.spikes | rules.start().fruit | rules.start().things[0].cells;
    if (seen_.size() == 0) seen_.assign((std::size_t{1} << most_key_bits) / word_bits, 0);
    queue_.reserve(1);
    queue_[0].position = rules.start();
    size_ = 0;
    keep_if_new(rules);

    Cells passed = taken;
    Cells farthest;
    int length = 0;
    for (std::size_t next = 0, moves = 1; next < size_; ++moves) {
      Cells heads;
      for (const std::size_t end = size_; next < end; ++next) expand(rules, terrain, next, heads);
      if (!heads.intersects(~passed)) continue;
      farthest = heads & ~passed;
      passed |= heads;
      length = static_cast<int>(moves);
    }
    for (std::size_t i = 0; i < size_; ++i) seen_[queue_[i].key / word_bits] = 0;
    if (length > 0) board.tiles[farthest.width() - 1] = exit;
    return {length, static_cast<int>(size_)};
  }

 private:
  static constexpr SizeClass size_class{.board_words = BoardWords, .birds = 1, .blocks = 0, .bare = true};
  using BirdRules = Rules<size_class>;
  using State = typename BirdRules::Position;
  using Cells = Bits<BoardWords>;

  struct Queued {
    State position;
    std::uint64_t key = 0;
  };

  void expand(const BirdRules& rules, const Terrain<size_class>& terrain, std::size_t index, Cells& heads) {
    queue_.reserve(size_ + all_directions.size());
    const State from = queue_[index].position;
    const auto note_head = [&](const State& seen) {
      if (!seen.things[0].cells.intersects(terrain.spikes)) heads.set(seen.things[0].anchor);
    };
    for (unsigned open = rules.open_directions(from, 0); open != 0; open &= open - 1) {
      const auto way = static_cast<Direction>(std::countr_zero(open));
      Cells target;
      target.set(from.things[0].anchor + terrain.offset(way));
      const bool leaves_fruit = from.fruit.intersects(~target);
      State to;
      const Step step = leaves_fruit ? rules.step(from, 0, way, to) : rules.step(from, 0, way, to, note_head);
      if (step.outcome != Outcome::playing) continue;
      queue_[size_].position = to;
      keep_if_new(rules);
    }
  }

  void keep_if_new(const BirdRules& rules) {
    const std::uint64_t key = rules.pack(queue_[size_].position).words[0];
    queue_[size_].key = key;
    std::uint64_t& word = seen_[key / word_bits];
    size_ += ~word >> (key % word_bits) & 1;
    word |= std::uint64_t{1} << (key % word_bits);
  }

  Buffer<std::uint64_t> seen_;
  Buffer<Queued> queue_;
  std::size_t size_ = 0;
};

template <int BoardWords>
Stretch search_exits(Board& board, const Census& census) {
  thread_local ExitSearch<BoardWords> buffers;
  ExitSearch<BoardWords>& search = buffers;
  return run_with_best_instructions([&] { return search.run(board, census); });
}

}  // namespace

std::optional<Stretch> move_exit_farthest(const Brief& brief, Board& board) {
  const Census census(board, false);
  const std::size_t old_place = board.tiles.find(exit);
  if (census.birds != 1 || census.blocks != 0 || census.key_bits() > most_key_bits ||
      board.size.area() > 2 * word_bits || board.size.cols >= word_bits || !brief.free.is_whole_board() ||
      board.tiles.find(portal) != std::string::npos || old_place == std::string::npos ||
      board.tiles.find(exit, old_place + 1) != std::string::npos) {
    return std::nullopt;
  }
  board.tiles[old_place] = air;
  const Stretch found =
      board.size.area() <= word_bits ? search_exits<1>(board, census) : search_exits<2>(board, census);
  if (found.length == 0) board.tiles[old_place] = exit;
  return found;
}

}  // namespace levelsmith::snakebird
