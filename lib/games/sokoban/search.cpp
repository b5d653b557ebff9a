// The fewest moves, by A* over pushes. A state is the position just after a push, a push costs the walk to
// it as well, and the bound is the matching of boxes to goals, which one push lowers by one at most.
#include <limits>
#include <vector>

#include "engine/core/cpu.hpp"
#include "engine/graph/state_table.hpp"
#include "games/sokoban/matching.hpp"

namespace levelsmith::sokoban {
namespace {

template <int Words>
class PushSearch {
 public:
  PushSearch(const Room& room, const Budget& budget)
      : bitboards_(room), matching_(room, bitboards_), budget_(budget) {
    table_.clear();
    offers_.push_back({0, 0});
    offered_keys_.push_back(key_of(resized<Words>(room.boxes.words), room.start));
    take_offers();
  }

  Answer run(Want want) {
    for (; bound_ < std::min(win_.moves, static_cast<int>(waiting_.size())); ++bound_) {
      while (bound_ < win_.moves && !waiting_[bound_].empty()) {
        if (is_over_budget()) return {.status = Status::over_budget, .reached = progress()};
        run_on_keys<Words>([this] { expand_some(); });
      }
      waiting_[bound_] = {};
      if (budget_.on_progress && table_.size() > quiet_states) budget_.on_progress(progress());
    }
    const bool is_won = win_.moves != no_win;
    bound_ = is_won ? win_.moves : 0;
    return {is_won ? Status::solved : Status::unsolvable, bound_,
            is_won && want == Want::moves ? solution() : Moves(), progress()};
  }

 private:
  using Spots = Bits<Words>;

  static constexpr int no_win = std::numeric_limits<int>::max();
  static constexpr std::uint32_t quiet_states = 100'000;
  /// States are looked up many at a time, so that their cache misses overlap.
  static constexpr std::size_t batch_states = 16;

  /// A way to a state.
  struct Way {
    std::uint32_t parent = 0;
    int moves = 0;
  };

  struct Node {
    Way best;
    int pushes_left = 0;
  };

  void expand_some() {
    std::vector<std::uint32_t>& states = waiting_[bound_];
    const std::size_t rest = states.size() - std::min(states.size(), batch_states);
    for (std::size_t at = rest; at < states.size(); ++at) {
      __builtin_prefetch(&nodes_[states[at]]);
      __builtin_prefetch(&table_[states[at]]);
    }
    for (std::size_t at = rest; at < states.size(); ++at) {
      // A state for which a shorter way turned up has been expanded under a lower bound.
      if (const Node& node = nodes_[states[at]]; node.best.moves + node.pushes_left == bound_)
        expand(states[at]);
    }
    waiting_count_ -= states.size() - rest;
    states.resize(rest);
    take_offers();
  }

  void expand(std::uint32_t state) {
    const Spots boxes = bitboards_.boxes_of(table_[state]);
    const Spots beside_boxes = bitboards_.around(boxes);
    Spots unseen = bitboards_.floors & ~boxes;
    Way way{state, nodes_[state].best.moves};
    for (Spots layer = only<Words>(bitboards_.player_of(table_[state])); layer.any();
         layer = bitboards_.around(layer) & unseen) {
      unseen ^= layer;
      ++way.moves;
      if (!layer.intersects(beside_boxes)) continue;
      bitboards_.for_each_push(layer, boxes, [&](Push push, const Spots& after) {
        if (after != bitboards_.goals) {
          offers_.push_back(way);
          offered_keys_.push_back(key_of(after, push.from));
        } else if (way.moves < win_.moves) {
          win_ = way;
        }
      });
    }
  }

  void take_offers() {
    const Way* offer = offers_.data();
    table_.insert({offered_keys_.data(), offered_keys_.size()}, [&](std::uint32_t state) {
      const Way way = *offer++;
      if (state == nodes_.size())
        nodes_.push_back({{0, no_win}, matching_.pushes(bitboards_.boxes_of(table_[state]))});
      Node& node = nodes_[state];
      if (way.moves >= node.best.moves || node.pushes_left >= matching_.unreachable()) return;
      node.best = way;
      const std::size_t bound = way.moves + node.pushes_left;
      if (bound >= waiting_.size()) waiting_.resize(bound + 1);
      waiting_[bound].push_back(state);
      ++waiting_count_;
    });
    offers_.resize(0);
    offered_keys_.resize(0);
  }

  [[nodiscard]] SearchProgress progress() const {
    // A list may have twice the room that it needs.
    return {bound_, table_.size(),
            table_.size() * (StateTable<Words>::bytes_per_state + sizeof(Node)) +
                2 * waiting_count_ * sizeof(std::uint32_t)};
  }

  [[nodiscard]] bool is_over_budget() const {
    constexpr std::uint64_t most_states = std::uint64_t{1} << 31;
    return table_.size() > std::min(budget_.max_states, most_states) ||
           progress().memory_bytes > budget_.max_memory || budget_.stopped();
  }

  [[nodiscard]] Moves solution() const {
    std::vector<Spots> path{bitboards_.goals, table_[win_.parent]};
    for (std::uint32_t state = win_.parent; state != 0; path.push_back(table_[state]))
      state = nodes_[state].best.parent;
    Moves moves;
    for (auto key = path.rbegin(); key + 1 != path.rend(); ++key) {
      bitboards_.add_moves(bitboards_.player_of(*key), bitboards_.boxes_of(*key), bitboards_.boxes_of(key[1]),
                           moves);
    }
    return moves;
  }

  Bitboards<Words> bitboards_;
  Matching matching_;
  const Budget& budget_;
  StateTable<Words> table_;
  Buffer<Node> nodes_;
  /// By the fewest moves that a solution through them could have.
  std::vector<std::vector<std::uint32_t>> waiting_;
  std::size_t waiting_count_ = 0;
  int bound_ = 0;
  Way win_{0, no_win};
  Buffer<Way> offers_;
  Buffer<Spots> offered_keys_;
};

}  // namespace

Answer search_pushes(const Board& board, const Budget& budget, Want want) {
  const Room room(board);
  if (!room.can_be_won) return proved_answer(0, 0);
  if (room.starts_solved()) return {.status = Status::solved};
  return with_words(room, [&](auto words) { return PushSearch<words>(room, budget).run(want); });
}

}  // namespace levelsmith::sokoban
