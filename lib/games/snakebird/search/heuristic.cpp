// The estimate follows heads alone, through a relaxed board on which only ground and spikes are in the way.
// A move shifts any one head by a cell at most, whether the bird crawls or is pushed; after that the head can
// only drop, or jump by the offset between the portals. So with drops and jumps free, a head's distance to a
// cell is a lower bound on the moves until it is there, and falls by at most one a move. Every bird has to
// reach an exit, and for each fruit some bird has to reach it and then an exit. Without pushing a move shifts
// only one head, so the birds' distances add up.
#include "engine/game/heuristic.hpp"

#include <algorithm>
#include <deque>
#include <vector>

#include "engine/core/bits.hpp"
#include "engine/core/cpu.hpp"
#include "games/snakebird/rules/key_layout.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

constexpr int unreachable = 1 << 20;

/// By cell, a head's distance to the nearest of the targets.
std::vector<int> distances_to(const std::vector<Cell>& targets, const Board& board, const KeyLayout& layout) {
  const std::vector<Cell> portals = board.cells_of(portal);
  const int longest_bird = (layout.trail_bits + 1) / 2;
  std::vector<int> distances(board.size.area(), unreachable);
  std::deque<Cell> queue;
  const auto offer = [&](Cell cell, int distance) {
    if (!board.size.contains(cell) || std::string_view(".XO").find(board.at(cell)) == std::string_view::npos)
      return;
    if (distance >= distances[board.size.index(cell)]) return;
    distances[board.size.index(cell)] = distance;
    queue.push_back(cell);
  };
  for (const Cell target : targets) offer(target, 0);
  for (; !queue.empty(); queue.pop_front()) {
    const Cell to = queue.front();
    const int distance = distances[board.size.index(to)];
    for (const Direction way : all_directions)
      offer(neighbour(to, way), distance + (way == Direction::up ? 0 : 1));
    for (std::size_t i = 0; i < portals.size(); ++i) {
      const Cell arrival = portals[i];
      const Cell entry = portals[portals.size() - 1 - i];
      if (manhattan_distance(to, arrival) >= longest_bird) continue;
      offer({to.row + entry.row - arrival.row, to.col + entry.col - arrival.col}, distance);
    }
  }
  return distances;
}

class HeadHeuristic final : public Heuristic {
 public:
  HeadHeuristic(const Board& board, bool classic)
      : layout_(board, classic), to_exit_(distances_to(board.cells_of(exit), board, layout_)) {
    constexpr int most_fruit_followed = 8;
    for (int i = 0; i < std::min(layout_.fruit, most_fruit_followed); ++i) {
      const Cell fruit = board.pieces[layout_.birds + layout_.blocks + i].cells.front();
      for (int& distance : by_fruit_.emplace_back(distances_to({fruit}, board, layout_))) {
        distance += to_exit_[board.size.index(fruit)];
      }
    }
  }

  void estimate(const std::uint64_t* keys, int key_words, std::span<std::uint8_t> estimates) const override {
    run_with_best_instructions([=, this] {
      if (key_words > 1) return estimate_all<false, 0>(keys, key_words, estimates);
      if (layout_.birds == 2) return estimate_all<true, 2>(keys, 1, estimates);
      if (layout_.birds == 3) return estimate_all<true, 3>(keys, 1, estimates);
      estimate_all<true, 0>(keys, 1, estimates);
    });
  }

 private:
  /// `Birds` is their number, or 0 for any.
  template <bool OneWord, int Birds>
  void estimate_all(const std::uint64_t* key, int key_words, std::span<std::uint8_t> estimates) const {
    std::uint8_t* __restrict const out = estimates.data();
    for (std::size_t i = 0; i < estimates.size(); ++i, key += key_words) {
      const int moves = moves_left<OneWord, Birds>(key);
      out[i] = static_cast<std::uint8_t>(moves >= unreachable ? hopeless : std::clamp(moves, 1, most));
    }
  }

  template <bool OneWord>
  static std::uint64_t field(const std::uint64_t* key, int offset, int width) {
    if constexpr (OneWord) return (*key >> offset) & low_bits(width);
    const int shift = offset % word_bits;
    const std::uint64_t* word = key + offset / word_bits;
    return (word[0] >> shift | (shift + width > word_bits ? word[1] << (word_bits - shift) : 0)) &
           low_bits(width);
  }

  [[nodiscard, gnu::noinline]] bool has_trail(const std::uint64_t* key, int offset) const {
    for (int done = 0; done < layout_.trail_bits; done += word_bits - 1) {
      if (field<false>(key, offset + done, std::min(word_bits - 1, layout_.trail_bits - done)) != 0)
        return true;
    }
    return false;
  }

  template <bool OneWord, int Birds>
  [[nodiscard]] int moves_left(const std::uint64_t* key) const {
    std::array<std::uint64_t, max_birds> heads;
    int birds = 0;
    int farthest = 0;
    int total = 0;
    for (int offset = 0; birds < (Birds > 0 ? Birds : layout_.birds); ++birds, offset += layout_.bird_bits) {
      const std::uint64_t head = field<OneWord>(key, offset + layout_.trail_bits, layout_.head_bits);
      // Birds that have left come last.
      if (head == 0 && !has_trail(key, offset)) [[unlikely]]
        break;
      heads[birds] = head;
      farthest = std::max(farthest, to_exit_[head]);
      total += to_exit_[head];
    }
    int moves = layout_.classic ? farthest : total;
    for (std::size_t i = 0; i < by_fruit_.size(); ++i) {
      if (field<OneWord>(key, layout_.fruit_offset + static_cast<int>(i), 1) == 0) continue;
      int nearest = unreachable;
      for (int bird = 0; bird < birds; ++bird) nearest = std::min(nearest, by_fruit_[i][heads[bird]]);
      moves = std::max(moves, nearest);
    }
    return moves;
  }

  KeyLayout layout_;
  std::vector<int> to_exit_;
  /// By fruit and cell, the distance to an exit by way of the fruit.
  std::vector<std::vector<int>> by_fruit_;
};

}  // namespace

std::unique_ptr<Heuristic> Snakebird::heuristic(const Board& board) const {
  return std::make_unique<HeadHeuristic>(board, is_classic());
}

}  // namespace levelsmith::snakebird
