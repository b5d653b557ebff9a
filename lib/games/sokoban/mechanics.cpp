#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include "engine/graph/graph_analysis.hpp"
#include "games/sokoban/bitboards.hpp"

namespace levelsmith::sokoban {
namespace {

/// The pushes of a level's graph after which it can still be won.
class LivePushes {
 public:
  /// In place of a state.
  static constexpr std::uint32_t won = ~0U;

  explicit LivePushes(const SolvedGraph& level) : room(level.board), level_(level) {}

  /// Between two states with the same boxes, it leads from spot 0 to spot 0.
  [[nodiscard]] Push between(std::uint32_t state, std::uint32_t next) const {
    const StateKey before = level_.graph.key_of(state);
    const StateKey after = next == won ? StateKey(room.goals.words) : level_.graph.key_of(next);
    Push push;
    for (std::size_t word = 0; word < before.size(); ++word) {
      const Bits<1> changed{{(before[word] ^ after[word]) & room.floors.words[word]}};
      changed.for_each([&](int bit) {
        ((before[word] >> bit & 1) != 0 ? push.from : push.to) = static_cast<int>(word) * word_bits + bit;
      });
    }
    return push;
  }

  /// Calls `visit(push, next)`.
  template <class Visit>
  void for_each(std::uint32_t state, const Visit& visit) const {
    if (level_.graph.moves[state].winning != 0) visit(between(state, won), won);
    for (const std::uint32_t next : level_.graph.successors(state)) {
      if (level_.analysis.moves_to_win(next) != GraphAnalysis::dead) visit(between(state, next), next);
    }
  }

  Room room;

 private:
  const SolvedGraph& level_;
};

/// The goals that a shortest solution fills, by when it does so for the last time, the latest first.
std::vector<int> last_fillings(const SolvedGraph& level, const LivePushes& pushes) {
  std::vector<int> order;
  std::uint32_t next = LivePushes::won;
  for (auto state = level.shortest.rbegin(); state != level.shortest.rend(); next = *state++) {
    const int spot = pushes.between(*state, next).to;
    if (pushes.room.goals.test(spot) && std::ranges::count(order, spot) == 0) order.push_back(spot);
  }
  return order;
}

/// Whether all solutions, of whatever length, give the goals their last boxes in the same order.
bool has_one_goal_order(const SolvedGraph& level) {
  if (!level.graph.is_complete()) return false;
  const LivePushes pushes(level);
  const std::vector<int> order = last_fillings(level, pushes);
  const int goals = pushes.room.goals.count();
  if (goals < 2 || goals >= word_bits || std::ssize(order) < goals) return false;

  // By state, bit n says that some way from there to the win fills just the first n goals of `order`.
  std::vector<std::uint64_t> filled(level.graph.state_count);
  bool keeps_order = true;
  for (bool changed = true; changed && keeps_order;) {
    changed = false;
    for (const std::uint32_t state : level.analysis.live_states()) {
      pushes.for_each(state, [&](Push push, std::uint32_t next) {
        std::uint64_t counts = next == LivePushes::won ? 1 : filled[next];
        if (const auto place = static_cast<int>(std::ranges::find(order, push.to) - order.begin());
            place < goals) {
          keeps_order &= (counts & low_bits(place)) == 0;
          const std::uint64_t is_next = counts & (std::uint64_t{1} << place);
          counts = (counts ^ is_next) | is_next << 1;
        }
        changed |= (counts & ~filled[state]) != 0;
        filled[state] |= counts;
      });
    }
  }
  return keeps_order && filled[0] == std::uint64_t{1} << goals;
}

/// Whether no solution takes the boxes home one at a time, never to touch them again.
bool needs_parking(const SolvedGraph& level) {
  struct Try {
    std::uint32_t state = 0;
    /// The spot of the box that was pushed last, or 0.
    int in_hand = 0;
    std::set<int> finished;

    bool operator<(const Try& other) const {
      return std::tie(state, in_hand, finished) < std::tie(other.state, other.in_hand, other.finished);
    }
  };
  const LivePushes pushes(level);
  std::set<Try> seen{{}};
  std::vector<const Try*> waiting{&*seen.begin()};
  bool may_do_without = false;
  while (!waiting.empty() && !may_do_without) {
    const Try& now = *waiting.back();
    waiting.pop_back();
    if (now.state >= level.graph.expanded()) return false;
    pushes.for_each(now.state, [&](Push push, std::uint32_t next) {
      const bool switches = push.from != 0 && now.in_hand != 0 && push.from != now.in_hand;
      if (now.finished.contains(push.from) || (switches && !pushes.room.goals.test(now.in_hand))) return;
      may_do_without |= next == LivePushes::won;
      Try after{next, push.from != 0 ? push.to : now.in_hand, now.finished};
      if (switches) after.finished.insert(now.in_hand);
      if (const auto [place, is_new] = seen.insert(std::move(after)); is_new) waiting.push_back(&*place);
    });
  }
  return !may_do_without;
}

}  // namespace

std::vector<Mechanic> mechanics() {
  return {{.tag = "off-goal",
           .event = pushes_off_goal,
           .meaning = "a box is pushed from a goal onto plain floor"},
          {.tag = "goal-order",
           .proof = has_one_goal_order,
           .meaning = "the goals get their last boxes in one order"},
          {.tag = "parking",
           .proof = needs_parking,
           .meaning = "a box is pushed, left while another is pushed, and pushed again"}};
}

}  // namespace levelsmith::sokoban
