// The estimate follows heads alone, through a relaxed board on which only ground and spikes are in the way.
// A move shifts any one head by a cell at most, whether the bird crawls or is pushed; after that the head can
// only drop, or jump by the offset between the portals. So with drops and jumps free, a head's distance to a
// cell is a lower bound on the moves until it is there, and falls by at most one a move. Every bird has to
// reach an exit, and for each fruit some bird has to reach it and then an exit.
//
// A push shifts several heads, but all in one direction. So the most moves up that any of those tasks needs,
// the most to the right and the most to the left add up. Without pushing, the birds' distances do too.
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

/// Lane `i` counts only the moves in the directions of `lane_ways[i]`.
using Distances [[gnu::vector_size(16)]] = std::int16_t;

Distances larger(Distances a, Distances b) {
  return a > b ? a : b;
}

Distances smaller(Distances a, Distances b) {
  return a < b ? a : b;
}

constexpr unsigned only(Direction way) {
  return 1U << index_of(way);
}

constexpr std::array lane_ways{only(Direction::up), only(Direction::right), only(Direction::left),
                               ~only(Direction::down)};
constexpr std::int16_t unreachable = 1000;

/// By cell, a head's distances to the nearest of the targets.
std::vector<Distances> distances_to(const std::vector<Cell>& targets, const Board& board,
                                    const KeyLayout& layout) {
  const std::vector<Cell> portals = board.cells_of(portal);
  const int longest_bird = (layout.trail_bits + 1) / 2;
  std::vector<Distances> distances(board.size.area(), Distances{} + unreachable);
  std::deque<Cell> queue;
  const auto offer = [&](Cell cell, Distances offered) {
    if (!board.size.contains(cell) || std::string_view(".XO").find(board.at(cell)) == std::string_view::npos)
      return;
    Distances& known = distances[board.size.index(cell)];
    bool is_better = false;
    for (std::size_t i = 0; i < lane_ways.size(); ++i) {
      const auto capped = std::min<std::int16_t>(offered[i], Heuristic::most);
      is_better = is_better || capped < known[i];
      known[i] = std::min<std::int16_t>(known[i], capped);
    }
    if (is_better) queue.push_back(cell);
  };
  for (const Cell target : targets) offer(target, Distances{});
  for (; !queue.empty(); queue.pop_front()) {
    const Cell to = queue.front();
    const Distances known = distances[board.size.index(to)];
    for (const Direction way : all_directions) {
      Distances cost{};
      for (std::size_t i = 0; i < lane_ways.size(); ++i)
        cost[i] = (lane_ways[i] >> index_of(way) & 1) != 0 ? 1 : 0;
      offer(neighbour(to, opposite(way)), known + cost);
    }
    for (std::size_t i = 0; i < portals.size(); ++i) {
      const Cell arrival = portals[i];
      const Cell entry = portals[portals.size() - 1 - i];
      if (manhattan_distance(to, arrival) >= longest_bird) continue;
      offer({to.row + entry.row - arrival.row, to.col + entry.col - arrival.col}, known);
    }
  }
  return distances;
}

class HeadHeuristic final : public Heuristic {
 public:
  HeadHeuristic(const Board& board, bool classic)
      : layout_(board, classic),
        fruit_(std::min(layout_.fruit, most_fruit_followed)),
        distances_(static_cast<std::size_t>(board.size.area()) * (fruit_ + 1)) {
    const std::vector<Distances> to_exit = distances_to(board.cells_of(exit), board, layout_);
    for (int cell = 0; cell < board.size.area(); ++cell) distances_[index(cell, fruit_)] = to_exit[cell];
    for (int i = 0; i < fruit_; ++i) {
      const Cell fruit = board.pieces[layout_.birds + layout_.blocks + i].cells.front();
      const std::vector<Distances> to_fruit = distances_to({fruit}, board, layout_);
      for (int cell = 0; cell < board.size.area(); ++cell)
        distances_[index(cell, i)] = to_fruit[cell] + to_exit[board.size.index(fruit)];
    }
  }

  void estimate(const std::uint64_t* keys, int key_words, std::span<std::uint8_t> estimates) const override {
    run_with_best_instructions([=, this] {
      if (key_words > 1 || !layout_.classic) return estimate_all<0>(keys, key_words, estimates);
      if (layout_.birds == 1) return estimate_all<1>(keys, 1, estimates);
      if (layout_.birds == 2) return estimate_all<2>(keys, 1, estimates);
      if (layout_.birds == 3) return estimate_all<3>(keys, 1, estimates);
      estimate_all<0>(keys, 1, estimates);
    });
  }

 private:
  static constexpr int most_fruit_followed = 8;

  /// A head's way to an exit by each fruit, and then its straight way.
  [[nodiscard]] std::size_t index(std::size_t cell, int task) const { return cell * (fruit_ + 1) + task; }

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

  /// `Birds` is their number, for the commonest boards; or 0 for any board.
  template <int Birds>
  void estimate_all(const std::uint64_t* key, int key_words, std::span<std::uint8_t> estimates) const {
    const int birds = Birds > 0 ? Birds : layout_.birds;
    const KeyLayout layout = layout_;
    const int fruit = fruit_;
    const Distances* const table = distances_.data();
    for (std::uint8_t& estimate : estimates) {
      std::array<const Distances*, max_birds> ways;
      Distances longest{};
      int total = 0;
#pragma GCC unroll 3
      for (int bird = 0; bird < birds; ++bird) {
        const int offset = bird * layout.bird_bits;
        const std::uint64_t head = field<(Birds > 0)>(key, offset + layout.trail_bits, layout.head_bits);
        ways[bird] = table + head * (fruit + 1);
        // Birds that have left come last.
        if (bird > 0 && head == 0 && !has_trail(key, offset)) [[unlikely]] {
          ways[bird] = ways[0];
          continue;
        }
        longest = larger(longest, ways[bird][fruit]);
        if (Birds == 0 && !layout.classic) total += ways[bird][fruit][3];
      }
      for (std::uint64_t rest = fruit > 0 ? field<(Birds > 0)>(key, layout.fruit_offset, fruit) : 0;
           rest != 0; rest &= rest - 1) {
        const int task = std::countr_zero(rest);
        Distances nearest = ways[0][task];
#pragma GCC unroll 3
        for (int bird = 1; bird < birds; ++bird) nearest = smaller(nearest, ways[bird][task]);
        longest = larger(longest, nearest);
      }
      const int moves = std::max({total, int{longest[3]}, longest[0] + longest[1] + longest[2]});
      estimate = static_cast<std::uint8_t>(moves >= unreachable ? hopeless : std::clamp(moves, 1, most));
      key += key_words;
    }
  }

  KeyLayout layout_;
  int fruit_;
  std::vector<Distances> distances_;
};

}  // namespace

std::unique_ptr<Heuristic> Snakebird::heuristic(const Board& board) const {
  return std::make_unique<HeadHeuristic>(board, is_classic());
}

}  // namespace levelsmith::snakebird
