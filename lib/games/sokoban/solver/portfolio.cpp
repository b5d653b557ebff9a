// Attempts of several kinds take turns until one wins. A turn is measured in work, not in time, and attempts
// share nothing that changes, so the answer does not depend on the threads.
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "games/sokoban/solver/attempt.hpp"
#include "games/sokoban/solver/push_bound.hpp"
#include "games/sokoban/solver/solver.hpp"

namespace levelsmith::sokoban_solver {
namespace {

struct AttemptKind {
  Attempt::Help help;
  bool is_backward;
  FeatureSearch::Style style;
};

/// Each of these has a seat, and keeps it until its share of the memory is full.
constexpr std::array<AttemptKind, 5> attempt_kinds{{
    {Attempt::Help::exact_order, false, {.prefers_follow_ups = true}},
    {Attempt::Help::loose_order, true, {.clears_hotspots = true}},
    {Attempt::Help::loose_order, false, {.inherits_cell = true}},
    {Attempt::Help::exact_order, true, {.prefers_follow_ups = true}},
    {Attempt::Help::meeting, false, {.inherits_cell = true, .prefers_follow_ups = true}},
}};

class Portfolio {
 public:
  Portfolio(const Room& room, const Budget& budget)
      : room_(room), budget_(budget), forward_(room, false, budget), backward_(room, true, budget) {}

  Answer run() {
    const Maze& maze = forward_.maze;
    reached_.lower_bound = PushBound(maze).of(maze.sources);
    if (reached_.lower_bound >= maze.no_way) return proved_answer(0, 0);
    for (int round = 0; !budget_.stopped() && reached_.states < budget_.max_states && clear_seats(round);
         ++round) {
      take_turns(round);
      if (const Seat* seat = count_until_answer()) {
        if (seat->status == Status::unsolvable) return proved_answer(0, reached_.states);
        return found_answer(moves_of(seat->attempt->solution(), room_, maze), reached_);
      }
      if (budget_.on_progress && round >= short_rounds) budget_.on_progress(reached_);
    }
    return {.status = Status::over_budget, .reached = reached_};
  }

 private:
  struct Seat {
    std::unique_ptr<Attempt> attempt;
    Status status = Status::over_budget;
    std::uint64_t counted_states = 0;
    /// How many attempts it has had, and the round in which the present one began.
    int attempts = 0;
    int first_round = 0;
    bool is_closed = false;
  };

  /// Turns begin short and double, for the levels that are easy.
  static constexpr std::uint64_t first_work = 125;
  static constexpr int short_rounds = 7;
  /// An attempt that has taken long has often gone wrong early. So from this round on there are more seats,
  /// for attempts that soon make way for others.
  static constexpr int first_late_round = 40;
  static constexpr std::size_t late_seats = 4;

  /// Ends the attempts that have had their share. False once the search is to end.
  bool clear_seats(int round) {
    constexpr std::uint64_t least_bytes_per_seat = 4 << 20;
    const std::size_t wanted = attempt_kinds.size() + (round < first_late_round ? 0 : late_seats);
    seats_.resize(std::clamp<std::size_t>(budget_.max_memory / least_bytes_per_seat, 1, wanted));
    bool goes_on = false;
    for (std::size_t number = 0; number < seats_.size(); ++number) {
      Seat& seat = seats_[number];
      const bool is_late = number >= attempt_kinds.size();
      const bool is_full = seat.attempt && seat.attempt->memory_bytes() > bytes_per_seat();
      if (is_full || (is_late && 3 * round > 4 * seat.first_round)) seat.attempt.reset();
      // With no clock to end it, the search ends when its memory has been used once.
      seat.is_closed |= is_full && !budget_.is_timed();
      goes_on |= !is_late && !seat.is_closed;
    }
    return goes_on;
  }

  [[nodiscard]] std::uint64_t bytes_per_seat() const { return budget_.max_memory / (seats_.size() + 1); }

  void begin_attempt(std::size_t number, int round) {
    Seat& seat = seats_[number];
    Random random(number, seat.attempts);
    AttemptKind kind = attempt_kinds[(number + seat.attempts) % attempt_kinds.size()];
    if (seat.attempts > 0 || number >= attempt_kinds.size())
      kind.style = {random.chance(0.5), random.chance(0.5), random.chance(0.5)};
    seat.attempt = std::make_unique<Attempt>(kind.is_backward ? backward_ : forward_,
                                             kind.is_backward ? forward_ : backward_, kind.help, kind.style,
                                             random.next());
    seat.counted_states = 0;
    seat.first_round = round;
    ++seat.attempts;
  }

  void take_turns(int round) {
    const std::uint64_t work = std::min(first_work << std::min(round, short_rounds),
                                        std::max(first_work, budget_.max_states - reached_.states));
    const Budget share = budget_.within(budget_.max_states, bytes_per_seat());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> is_answered = false;
    const auto take = [&](int /*thread*/) {
      // Seats are taken in order, so all before one that answers have had their turn.
      while (!is_answered && !share.stopped()) {
        const std::size_t number = next++;
        if (number >= seats_.size()) return;
        Seat& seat = seats_[number];
        if (seat.is_closed) continue;
        if (!seat.attempt) begin_attempt(number, round);
        seat.status = seat.attempt->run(work, share);
        if (seat.status != Status::over_budget) is_answered = true;
      }
    };
    const int threads = round < short_rounds / 2 ? 1 : tbb::this_task_arena::max_concurrency();
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, threads, take); });
  }

  /// Adds up the costs as far as the first seat that has an answer. Null if none has.
  const Seat* count_until_answer() {
    std::uint64_t bytes = 0;
    for (Seat& seat : seats_) {
      if (!seat.attempt) continue;
      reached_.states += seat.attempt->states() - std::exchange(seat.counted_states, seat.attempt->states());
      bytes += seat.attempt->memory_bytes();
      reached_.memory_bytes = std::max(reached_.memory_bytes, bytes);
      if (seat.status != Status::over_budget) return &seat;
    }
    return nullptr;
  }

  const Room& room_;
  const Budget& budget_;
  Approach forward_;
  Approach backward_;
  std::vector<Seat> seats_;
  SearchProgress reached_;
};

}  // namespace

Answer search_any_win(const Board& board, const Budget& budget) {
  const Room room(board);
  if (!room.can_be_won) return proved_answer(0, 0);
  if (room.starts_solved()) return {.status = Status::solved};
  return Portfolio(room, budget).run();
}

}  // namespace levelsmith::sokoban_solver
