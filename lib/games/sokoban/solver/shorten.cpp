// A vicinity search: the cheapest way through those positions that differ from one of the solution's by a box
// or two. It reorders pushes and drops detours.
#include "games/sokoban/solver/shorten.hpp"

#include <queue>

#include "games/sokoban/solver/layout.hpp"
#include "games/sokoban/solver/position_table.hpp"
#include "games/sokoban/solver/route.hpp"
#include "games/sokoban/solver/solver.hpp"

namespace levelsmith::sokoban_solver {
namespace {

/// To how many of its nearest squares one box may stray, and a second one.
struct Leeway {
  std::size_t first = 0;
  std::size_t second = 0;
};

/// The sets of boxes that are near a solution's, as bits for their hashes. A clash only lets in one more.
class Vicinity {
 public:
  static std::uint64_t size_for(const Maze& maze, std::size_t pushes, Leeway leeway) {
    const std::uint64_t boxes = maze.box_count();
    return (pushes + 1) * boxes * std::min(leeway.first + 1, maze.floors.size()) *
           (1 + boxes * leeway.second);
  }

  Vicinity(const Maze& maze, const Shifts& pushes, Leeway leeway, const Budget& budget)
      : nearest_(maze.size), bits_(std::bit_ceil(size_for(maze, pushes.size(), leeway) / 2 + 1)) {
    Squares boxes = maze.sources;
    for (const Square square : boxes) list_nearest(maze, square, leeway.first);
    add_strays(boxes, leeway);
    for (const auto [from, to] : pushes) {
      if (budget.stopped()) return;
      move_box(boxes, from, to);
      list_nearest(maze, to, leeway.first);
      add_strays(boxes, leeway);
    }
  }

  [[nodiscard]] bool has(std::uint64_t hash) const { return (bits_of(hash) & ~bits_[word_of(hash)]) == 0; }
  [[nodiscard]] std::uint64_t memory_bytes() const { return bits_.size() * sizeof(std::uint64_t); }

 private:
  [[nodiscard]] std::size_t word_of(std::uint64_t hash) const { return hash >> 18 & (bits_.size() - 1); }
  void add(std::uint64_t hash) { bits_[word_of(hash)] |= bits_of(hash); }
  /// With fewer, a position would on average lead to more than one clash, and the search would leak away.
  static std::uint64_t bits_of(std::uint64_t hash) {
    return 1ULL << (hash & 63) | 1ULL << (hash >> 6 & 63) | 1ULL << (hash >> 12 & 63);
  }

  void list_nearest(const Maze& maze, Square square, std::size_t count) {
    if (!nearest_[square].empty()) return;
    Squares found{square};
    Maze::Set seen;
    seen.set(square);
    for (std::size_t at = 0; at < found.size() && found.size() <= count; ++at) {
      for (const int step : maze.steps) {
        const auto next = static_cast<Square>(found[at] + step);
        if (maze.alive[next] == 0 || seen.test(next) || found.size() > count) continue;
        seen.set(next);
        found.push_back(next);
      }
    }
    for (const Square other : found) nearest_[square].push_back(hash_of(other) - hash_of(square));
  }

  void add_strays(const Squares& boxes, Leeway leeway) {
    std::uint64_t hash = 0;
    seconds_.clear();
    for (const Square square : boxes) {
      hash += hash_of(square);
      const std::span<const std::uint64_t> changes = std::span(nearest_[square]).subspan(1);
      for (const std::uint64_t change : changes.first(std::min(changes.size(), leeway.second)))
        seconds_.push_back(change);
    }
    for (const Square square : boxes) {
      for (const std::uint64_t change : nearest_[square]) {
        add(hash + change);
        for (const std::uint64_t second : seconds_) add(hash + change + second);
      }
    }
  }

  /// By square: what the hash gains as its box goes to each of the nearest, itself first.
  std::vector<std::vector<std::uint64_t>> nearest_;
  std::vector<std::uint64_t> seconds_;
  std::vector<std::uint64_t> bits_;
};

/// Dijkstra's search by pushes. A position has the player where the last push left them.
class VicinitySearch {
 public:
  VicinitySearch(const Maze& maze, Measure measure, const Vicinity& vicinity)
      : maze_(maze),
        vicinity_(vicinity),
        step_cost_(measure == Measure::moves ? major : 1),
        push_cost_(major + 1),
        layout_(maze),
        positions_(maze.box_count()) {
    boxes_ = maze.sources;
    reach(maze.start, {});
  }

  /// The cost of the cheapest win, or nothing if the budget ends first.
  std::optional<std::uint64_t> run(const Budget& budget) {
    while (!waiting_.empty() && !budget.stopped() && positions_.size() < budget.max_states) {
      if (memory_bytes() > budget.max_memory) break;
      const auto [cost, position] = waiting_.top();
      waiting_.pop();
      if (cost != ways_[position].cost) continue;
      last_ = position;
      if (std::ranges::equal(positions_.boxes(position), maze_.targets)) return cost;
      expand(position);
      if (position % states_per_report == states_per_report - 1 && budget.on_progress)
        budget.on_progress({.states = states(), .memory_bytes = memory_bytes()});
    }
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t states() const { return positions_.size(); }

  [[nodiscard]] Shifts solution() const {
    Shifts pushes;
    for (std::uint32_t at = last_; at != 0; at = ways_[at].parent) pushes.push_back(ways_[at].push);
    std::ranges::reverse(pushes);
    return pushes;
  }

 private:
  static constexpr std::uint32_t states_per_report = 1 << 13;
  static constexpr std::uint64_t major = std::uint64_t{1} << 32;

  struct Way {
    std::uint64_t cost = 0;
    std::uint32_t parent = 0;
    Shift push;
  };
  using Waiting = std::pair<std::uint64_t, std::uint32_t>;

  [[nodiscard]] std::uint64_t memory_bytes() const {
    return vicinity_.memory_bytes() + positions_.memory_bytes() + ways_.size() * sizeof(Way) +
           2 * waiting_.size() * sizeof(Waiting);
  }

  void reach(Square player, Way way) {
    std::optional<std::uint32_t> position = positions_.find(boxes_, player);
    if (position && ways_[*position].cost <= way.cost) return;
    if (!position) position = positions_.add(boxes_, player);
    ways_.resize(positions_.size());
    ways_[*position] = way;
    waiting_.emplace(way.cost, *position);
  }

  void expand(std::uint32_t position) {
    layout_.set(positions_.boxes(position));
    std::uint64_t hash = 0;
    for (const Square square : layout_.boxes()) hash += hash_of(square);
    Maze::Set seen;
    seen.set(positions_.player(position));
    walk_.assign(1, {positions_.player(position), ways_[position].cost});
    for (std::size_t at = 0; at < walk_.size(); ++at) {
      const auto [square, cost] = walk_[at];
      for (const int step : maze_.steps) {
        const Shift push{static_cast<Square>(square + step), static_cast<Square>(square + 2 * step)};
        if (layout_.is_free(push.from) && !seen.test(push.from)) {
          seen.set(push.from);
          walk_.emplace_back(push.from, cost + step_cost_);
        } else if (layout_.has_box(push.from) && layout_.is_free(push.to) && maze_.alive[push.to] != 0 &&
                   vicinity_.has(hash - hash_of(push.from) + hash_of(push.to))) {
          boxes_.assign(layout_.boxes().begin(), layout_.boxes().end());
          move_box(boxes_, push.from, push.to);
          reach(push.from, {cost + push_cost_, position, push});
        }
      }
    }
  }

  const Maze& maze_;
  const Vicinity& vicinity_;
  std::uint64_t step_cost_;
  std::uint64_t push_cost_;
  Layout layout_;
  PositionTable positions_;
  Buffer<Way> ways_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
  std::uint32_t last_ = 0;
  Squares boxes_;
  std::vector<std::pair<Square, std::uint64_t>> walk_;
};

}  // namespace

Shifts shortened(Shifts pushes, const Maze& maze, Measure measure, const Budget& budget) {
  constexpr std::array<Leeway, 7> leeways{{{0, 0}, {4, 0}, {16, 0}, {64, 0}, {4, 4}, {16, 6}, {40, 12}}};
  // Without a clock, the last small gains are not worth the wait.
  constexpr std::uint64_t most_untimed_states = 500'000;
  Budget rest = budget;
  if (!budget.is_timed()) rest.max_states = std::min(rest.max_states, most_untimed_states);
  std::uint64_t least = ~std::uint64_t{0};
  for (std::size_t level = 0; level < leeways.size();) {
    const std::uint64_t size = Vicinity::size_for(maze, pushes.size(), leeways[level]);
    if (size > std::min(rest.max_memory / 32, 16 * rest.max_states)) break;
    const Vicinity vicinity(maze, pushes, leeways[level], rest);
    VicinitySearch search(maze, measure, vicinity);
    const std::optional<std::uint64_t> cost = search.run(rest);
    if (!cost) break;
    rest.max_states -= std::min(rest.max_states, search.states());
    pushes = search.solution();
    // After a gain, the cheap searches may find more.
    level = *cost < least ? 1 : level + 1;
    least = *cost;
  }
  return pushes;
}

Moves shorten_by_pushes(const Board& board, const Moves& win, const Budget& budget) {
  const Room room(board);
  const Maze maze(room, false);
  return moves_of(shortened(pushes_in(win, maze), maze, Measure::moves, budget), room, maze);
}

}  // namespace levelsmith::sokoban_solver
