// The graph of pushes, on which levels are rated. A state is the boxes and the region that the player can
// walk in, for which its lowest spot stands. A move is numbered by its place among the state's pushes.
#include "engine/core/cpu.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/graph/expander.hpp"
#include "games/sokoban/matching.hpp"

namespace levelsmith::sokoban {
namespace {

/// A graph has 32 moves out of a state, and nine boxes can have more pushes. Then the last move leads on to
/// the same position, under the region's next spot, which has the next 31.
constexpr int pushes_per_state = 31;

/// Calls `visit(push, boxes_after)` for the pushes of a state. Returns the state that has the rest, if any.
template <int Words, class Visit>
std::optional<Bits<Words>> for_each_move(const Bitboards<Words>& bitboards, const Bits<Words>& key,
                                         const Visit& visit) {
  const Bits<Words> boxes = bitboards.boxes_of(key);
  const int player_spot = bitboards.player_of(key);
  const Bits<Words> region = bitboards.region(only<Words>(player_spot), boxes);
  Bits<Words> spots = region;
  int move = 0;
  for (; first_of(spots) != player_spot; spots.flip(first_of(spots))) move -= pushes_per_state;
  bitboards.for_each_push(region, boxes, [&](Push push, const Bits<Words>& after) {
    if (move >= 0 && move < pushes_per_state) visit(push, after);
    ++move;
  });
  if (move <= pushes_per_state) return std::nullopt;
  return key_of(boxes, first_of(spots ^ only<Words>(player_spot)));
}

template <int Words>
class PushExpander final : public Expander<Words> {
 public:
  using typename Expander<Words>::Key;
  using typename Expander<Words>::Totals;

  explicit PushExpander(const Room& room) : Expander<Words>({}, 0), bitboards_(room) {
    this->start = bitboards_.region_key(resized<Words>(room.boxes.words), room.start);
    this->most_moves = pushes_per_state + 1;
    if (room.starts_solved()) bitboards_.alive = {};
  }

  Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const override {
    return run_on_keys<Words>([=, this] { return expand_all(states, sets, successors); });
  }

 private:
  Totals expand_all(std::span<const Key> states, MoveSets* sets, Key* successors) const {
    Totals totals;
    for (const Key& state : states) {
      MoveSets moves;
      std::uint32_t move = 1;
      const std::optional<Key> rest = for_each_move(bitboards_, state, [&](Push push, const Key& after) {
        const bool wins = after == bitboards_.goals;
        moves.add(move, wins ? Outcome::won : Outcome::playing);
        if (!wins) successors[totals.successors++] = bitboards_.region_key(after, push.from);
        move <<= 1;
      });
      if (rest) {
        moves.playing |= move;
        successors[totals.successors++] = *rest;
      }
      totals.any_win |= moves.winning != 0;
      *sets++ = moves;
    }
    return totals;
  }

  Bitboards<Words> bitboards_;
};

template <int Words>
class PushEvaluator final : public Evaluator {
 public:
  explicit PushEvaluator(const Room& room)
      : bitboards_(room), matching_(room, bitboards_), can_be_won_(room.can_be_won) {}

  void evaluate(const std::uint64_t* keys, std::size_t words, std::span<std::uint32_t> looks) const override {
    for (std::size_t state = 0; state < looks.size(); ++state) {
      const int pushes = can_be_won_ ? matching_.pushes(boxes_of({keys + state * words, words})) : 0;
      looks[state] = 1 + std::min(pushes, matching_.unreachable());
    }
  }

  void follow(Playthrough& playthrough, StateKey next, Moves& moves) const override {
    const Bits<Words> key = resized<Words>(playthrough.state_key());
    const Bits<Words> after = next.empty() ? bitboards_.goals : boxes_of(next);
    if (after == bitboards_.boxes_of(key)) return;
    std::size_t played = moves.size();
    bitboards_.add_moves(bitboards_.player_of(key), bitboards_.boxes_of(key), after, moves);
    for (; played < moves.size(); ++played) playthrough.play(moves[played]);
  }

  Events events(StateKey from, int move) override {
    Events found = 0;
    for_each_move(bitboards_, resized<Words>(from), [&](Push push, const Bits<Words>& /*after*/) {
      if (move-- == 0)
        found = events_of_push(bitboards_.goals.test(push.from), bitboards_.goals.test(push.to));
    });
    return found;
  }

 private:
  [[nodiscard]] Bits<Words> boxes_of(StateKey key) const { return bitboards_.boxes_of(resized<Words>(key)); }

  Bitboards<Words> bitboards_;
  /// What it keeps between calls changes no answer.
  mutable Matching matching_;
  bool can_be_won_;
};

}  // namespace

std::unique_ptr<AnyExpander> make_push_expander(const Board& board) {
  const Room room(board);
  return with_words(room, [&](auto words) -> std::unique_ptr<AnyExpander> {
    return std::make_unique<PushExpander<words>>(room);
  });
}

std::unique_ptr<Evaluator> make_evaluator(const Board& board) {
  const Room room(board);
  return with_words(room, [&](auto words) -> std::unique_ptr<Evaluator> {
    return std::make_unique<PushEvaluator<words>>(room);
  });
}

}  // namespace levelsmith::sokoban
