// The fewest moves, by A* over pushes. A push costs the walk to it as well, and the bound is the matching of
// boxes to goals, which one push lowers by one at most.
//
// Most positions are lost in ways that take long to show. So a breadth-first search by pulls, which is much
// cheaper as it counts no steps, runs alongside. If it ends first, it knows every position that can be won
// and its fewest pushes, and A* starts again with those as its bound.
#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "engine/core/cpu.hpp"
#include "games/sokoban/matching.hpp"
#include "games/sokoban/positions.hpp"

namespace levelsmith::sokoban {
namespace {

template <int Words>
class PushSearch {
 public:
  PushSearch(const Room& room, const Budget& budget)
      : room_(room),
        budget_(budget),
        bitboards_(room),
        matching_(room, bitboards_),
        positions_(bitboards_),
        within_(bitboards_.floors.count() + 1) {
    positions_.offer_wins();
    take_pulls(0);
    restart();
  }

  Answer run(Want want) {
    while (bound_ < std::ssize(waiting_)) {
      if (budget_.on_progress && positions_.size() > reported_ + positions_per_report) {
        reported_ = positions_.size();
        budget_.on_progress(progress());
      }
      std::vector<std::uint32_t>& arcs = waiting_[bound_];
      if (arcs.empty()) {
        arcs.shrink_to_fit();
        proved_ = std::max(proved_, ++bound_);
      } else if (is_over_budget()) {
        return {.status = Status::over_budget, .reached = progress()};
      } else if (is_turn_to_pull()) {
        run_on_keys<Words>([this] { pull_some(); });
        if (knows_all_wins()) restart();
      } else if (const std::uint32_t arc = take_last(arcs); arcs_[arc].pushes_left == 0) {
        return {Status::solved, bound_, want == Want::moves ? solution(arc) : Moves(), progress()};
      } else if (arcs_[arc].moves + arcs_[arc].pushes_left == bound_) {
        // Otherwise a shorter way to it turned up, and was expanded under a lower bound.
        run_on_keys<Words>([this, arc] { expand(arc); });
      }
    }
    proved_ = budget_.known_length;
    return {proved_ > 0 ? Status::solved : Status::unsolvable, proved_, {}, progress()};
  }

 private:
  using Spots = Bits<Words>;

  static constexpr std::uint32_t none = Positions<Words>::none;
  static constexpr int unknown = std::numeric_limits<int>::max();
  static constexpr std::uint64_t positions_per_report = 50'000;
  static constexpr std::size_t pull_batch = 32;

  /// A push out of a position, and the shortest way that ends with it. These are the nodes of A*.
  struct Arc {
    std::uint32_t target = 0;
    std::uint32_t previous = 0;
    int moves = unknown;
    int pushes_left = 0;
    /// The player's spots.
    std::uint16_t before = 0;
    std::uint16_t after = 0;
  };

  /// What is known of a position.
  struct Notes {
    /// By the pulls, and by the matching.
    int pushes = unknown;
    int least_pushes = unknown;
    std::uint32_t first_arc = none;
    std::uint32_t end_arc = none;
  };

  [[nodiscard]] bool knows_all_wins() const { return pulled_ == pull_order_.size(); }

  /// In an open room the pulls may never end, so their lead is limited. It counts what they find, which among
  /// many boxes is hundreds of times what they expand.
  [[nodiscard]] bool is_turn_to_pull() const {
    constexpr std::uint64_t pulls_per_state = 24;
    constexpr std::uint64_t most_lead = 1'000'000;
    const std::uint64_t most = std::min(pulls_per_state * listed_, 2 * listed_ + most_lead);
    return !knows_all_wins() && pulled_ < most && pull_order_.size() < most + pull_batch;
  }

  void pull_some() {
    const int pushes = notes_[pull_order_[pulled_]].pushes;
    const std::size_t end = std::min(pull_order_.size(), pulled_ + pull_batch);
    for (; pulled_ < end && notes_[pull_order_[pulled_]].pushes == pushes; ++pulled_)
      positions_.offer_pulls(pull_order_[pulled_]);
    take_pulls(pushes + 1);
  }

  void take_pulls(int pushes) {
    positions_.take_offers(true, [&](std::uint32_t position) {
      if (position == notes_.size()) notes_.push_back({});
      if (notes_[position].pushes != unknown) return;
      notes_[position].pushes = pushes;
      pull_order_.push_back(position);
    });
  }

  void restart() {
    for (const Arc& arc : arcs_) notes_[arc.target].first_arc = none;
    most_listed_ = std::exchange(listed_, 0);
    arcs_.resize(0);
    waiting_.clear();
    waiting_count_ = 0;
    bound_ = 0;
    offer_arc(resized<Words>(room_.boxes.words), room_.start, room_.start);
    take_arcs(0);
    if (arcs_.size() > 0) reach(0, 0, 0);
  }

  void offer_arc(const Spots& boxes, int before, int after) {
    positions_.offer(boxes, after);
    arcs_.push_back(
        {.before = static_cast<std::uint16_t>(before), .after = static_cast<std::uint16_t>(after)});
  }

  /// Completes the arcs that were offered, and drops those that are known to lose.
  void take_arcs(std::size_t first) {
    std::size_t kept = first;
    positions_.take_offers(!knows_all_wins(), [&](std::uint32_t position) {
      Arc arc = arcs_[first++];
      if (position == none) return;
      if (position == notes_.size()) notes_.push_back({});
      Notes& notes = notes_[position];
      if (!knows_all_wins() && notes.least_pushes == unknown)
        notes.least_pushes = matching_.pushes(positions_.boxes(position));
      arc.target = position;
      arc.pushes_left = knows_all_wins() ? notes.pushes : notes.least_pushes;
      if (arc.pushes_left < (knows_all_wins() ? unknown : matching_.unreachable())) arcs_[kept++] = arc;
    });
    arcs_.resize(kept);
  }

  void list_pushes(std::uint32_t position) {
    const auto first = static_cast<std::uint32_t>(arcs_.size());
    bitboards_.for_each_push(
        positions_.region(position), positions_.boxes(position),
        [&](Push push, const Spots& after) { offer_arc(after, 2 * push.from - push.to, push.from); });
    take_arcs(first);
    notes_[position].first_arc = first;
    notes_[position].end_arc = static_cast<std::uint32_t>(arcs_.size());
    ++listed_;
  }

  void expand(std::uint32_t taken) {
    const Arc last = arcs_[taken];
    if (notes_[last.target].first_arc == none) list_pushes(last.target);
    const Spots region = positions_.region(last.target);
    std::size_t farthest = 0;
    for (Spots seen = only<Words>(last.after); seen != region; seen |= bitboards_.around(seen) & region)
      within_[farthest++] = seen;
    for (std::uint32_t arc = notes_[last.target].first_arc; arc < notes_[last.target].end_arc; ++arc) {
      int moves = last.moves + 1;
      for (std::size_t steps = 0; steps < farthest; ++steps)
        moves += within_[steps].test(arcs_[arc].before) ? 0 : 1;
      if (moves < arcs_[arc].moves) reach(arc, taken, moves);
    }
  }

  void reach(std::uint32_t arc, std::uint32_t previous, int moves) {
    arcs_[arc].previous = previous;
    arcs_[arc].moves = moves;
    const std::size_t bound = moves + arcs_[arc].pushes_left;
    if (budget_.known_length > 0 && std::cmp_greater_equal(bound, budget_.known_length)) return;
    if (bound >= waiting_.size()) waiting_.resize(bound + 1);
    waiting_[bound].push_back(arc);
    ++waiting_count_;
  }

  std::uint32_t take_last(std::vector<std::uint32_t>& arcs) {
    // What the next few will read is fetched a step at a time.
    const auto ahead = [&](std::size_t places) -> const Arc& {
      return arcs_[arcs[arcs.size() - std::min(arcs.size(), places)]];
    };
    __builtin_prefetch(&ahead(6));
    __builtin_prefetch(&notes_[ahead(3).target]);
    __builtin_prefetch(&positions_.region(ahead(3).target));
    const std::uint32_t arc = arcs.back();
    arcs.pop_back();
    --waiting_count_;
    return arc;
  }

  [[nodiscard]] SearchProgress progress() const {
    // A list of those waiting may have twice the room that it needs.
    return {proved_, std::max(listed_, most_listed_),
            positions_.memory_bytes() + notes_.size() * sizeof(Notes) + arcs_.size() * sizeof(Arc) +
                (pull_order_.size() + 2 * waiting_count_) * sizeof(std::uint32_t)};
  }

  [[nodiscard]] bool is_over_budget() const {
    constexpr std::size_t most_numbers = std::size_t{1} << 31;
    // With hundreds of boxes, one state costs as much as dozens do in a usual level.
    constexpr std::uint64_t positions_per_state = 64;
    constexpr std::uint64_t free_positions = 1024;
    const std::uint64_t paid_for =
        std::max<std::uint64_t>(positions_.size(), free_positions) - free_positions;
    return std::max(listed_, paid_for / positions_per_state) > budget_.max_states ||
           std::max(arcs_.size(), notes_.size()) > most_numbers ||
           progress().memory_bytes > budget_.max_memory || budget_.stopped();
  }

  [[nodiscard]] Moves solution(std::uint32_t last) const {
    std::vector<std::uint32_t> path;
    for (std::uint32_t arc = last; arc != 0; arc = arcs_[arc].previous) path.push_back(arc);
    Moves moves;
    std::ranges::reverse(path);
    for (const std::uint32_t arc : path) {
      const Arc& previous = arcs_[arcs_[arc].previous];
      bitboards_.add_moves(previous.after, positions_.boxes(previous.target),
                           positions_.boxes(arcs_[arc].target), moves);
    }
    return moves;
  }

  const Room& room_;
  const Budget& budget_;
  Bitboards<Words> bitboards_;
  Matching matching_;
  Positions<Words> positions_;
  Buffer<Notes> notes_;

  Buffer<std::uint32_t> pull_order_;
  std::size_t pulled_ = 0;

  /// The first leads to the start.
  Buffer<Arc> arcs_;
  /// By the fewest moves that a solution through them could have.
  std::vector<std::vector<std::uint32_t>> waiting_;
  std::size_t waiting_count_ = 0;
  int bound_ = 0;
  int proved_ = 0;
  /// The positions whose pushes A* has listed, which the budget counts as states; and those before it started
  /// again.
  std::uint64_t listed_ = 0;
  std::uint64_t most_listed_ = 0;
  std::uint64_t reported_ = 0;
  /// Where the player can be after so many steps at most.
  std::vector<Spots> within_;
};

}  // namespace

Answer search_pushes(const Board& board, const Budget& budget, Want want) {
  const Room room(board);
  if (!room.can_be_won) return proved_answer(0, 0);
  if (room.starts_solved()) return {.status = Status::solved};
  return with_words(room, [&](auto words) { return PushSearch<words>(room, budget).run(want); });
}

}  // namespace levelsmith::sokoban
