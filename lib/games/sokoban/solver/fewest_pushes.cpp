// The fewest pushes, by A* below the length of a known win. The bound is the matching of boxes to goals.
#include "games/sokoban/solver/corral_pruning.hpp"
#include "games/sokoban/solver/deadlocks.hpp"
#include "games/sokoban/solver/position_table.hpp"
#include "games/sokoban/solver/push_bound.hpp"
#include "games/sokoban/solver/route.hpp"
#include "games/sokoban/solver/shorten.hpp"
#include "games/sokoban/solver/solver.hpp"

namespace levelsmith::sokoban_solver {
namespace {

class FewestPushes {
 public:
  FewestPushes(const Maze& maze, Shifts win)
      : maze_(maze),
        win_(std::move(win)),
        matching_(maze),
        deadlocks_(maze, true),
        layout_(maze),
        trial_(maze),
        positions_(maze.box_count()),
        waiting_(win_.size()) {
    boxes_ = maze.sources;
    reach(maze.start, {});
  }

  /// True once no win has fewer pushes than `win`.
  bool run(const Budget& budget) {
    for (; bound_ < win_.size(); ++bound_) {
      for (Buffer<std::uint32_t>& waiting = waiting_[bound_]; waiting.size() > 0;) {
        if (budget.stopped() || positions_.size() > budget.max_states ||
            progress().memory_bytes > budget.max_memory)
          return false;
        const std::uint32_t position = waiting[waiting.size() - 1];
        waiting.resize(waiting.size() - 1);
        if (ways_[position].pushes_left == 0) {
          win_.clear();
          for (std::uint32_t at = position; at != 0; at = ways_[at].parent) win_.push_back(ways_[at].push);
          std::ranges::reverse(win_);
          return true;
        }
        if (!std::exchange(ways_[position].is_expanded, true)) expand(position);
        if (++taken_ % states_per_report == 0 && budget.on_progress) budget.on_progress(progress());
      }
    }
    return true;
  }

  [[nodiscard]] const Shifts& win() const { return win_; }
  [[nodiscard]] SearchProgress progress() const {
    return {static_cast<int>(bound_), positions_.size(),
            positions_.memory_bytes() + ways_.size() * (sizeof(Way) + 2 * sizeof(std::uint32_t)) +
                deadlocks_.memory_bytes()};
  }

 private:
  static constexpr std::uint64_t states_per_report = 8192;

  struct Way {
    std::uint32_t parent = 0;
    Shift push;
    int pushes = 0;
    int pushes_left = 0;
    bool is_expanded = false;
  };

  void reach(Square player, Way way) {
    trial_.set(boxes_);
    if (deadlocks_.has_frozen_box(trial_)) return;
    trial_.find_regions();
    player = trial_.home_of(player);
    std::optional<std::uint32_t> position = positions_.find(boxes_, player);
    if (position && ways_[*position].pushes <= way.pushes) return;
    way.pushes_left = matching_.of(boxes_);
    // One push can lower the matching by more than one, so a position may have to be expanded again.
    const std::size_t bound = std::max<std::size_t>(bound_, way.pushes + way.pushes_left);
    if (bound >= win_.size()) return;
    if (!position) position = positions_.add(boxes_, player);
    ways_.resize(positions_.size());
    ways_[*position] = way;
    waiting_[bound].push_back(*position);
  }

  void expand(std::uint32_t position) {
    const Way way = ways_[position];
    const Square player = positions_.player(position);
    layout_.set(positions_.boxes(position));
    layout_.find_regions();
    if (deadlocks_.is_known(layout_, player) || deadlocks_.is_stuck(layout_)) return;
    if (position != 0 && deadlocks_.has_dead_corral(layout_, player, way.push.to)) return;
    for (const Square from : pruning_.boxes_to_move(layout_, player)) {
      for (const int step : maze_.steps) {
        const auto to = static_cast<Square>(from + step);
        if (layout_.region_of(from - step) != layout_.region_of(player) || !layout_.is_free(to) ||
            maze_.alive[to] == 0)
          continue;
        boxes_.assign(layout_.boxes().begin(), layout_.boxes().end());
        move_box(boxes_, from, to);
        reach(from, {position, {from, to}, way.pushes + 1});
      }
    }
  }

  const Maze& maze_;
  Shifts win_;
  PushBound matching_;
  Deadlocks deadlocks_;
  CorralPruning pruning_;
  Layout layout_;
  Layout trial_;
  PositionTable positions_;
  Buffer<Way> ways_;
  /// By the fewest pushes that a solution through them could have.
  std::vector<Buffer<std::uint32_t>> waiting_;
  std::size_t bound_ = 0;
  std::uint64_t taken_ = 0;
  Squares boxes_;
};

}  // namespace

Answer search_fewest_pushes(const Board& board, const Budget& budget) {
  Answer answer = search_any_win(board, budget);
  if (answer.status != Status::solvable) return answer;
  const Room room(board);
  const Maze maze(room, false);
  constexpr std::uint64_t states_to_shorten = 200'000;
  const Budget brief = budget.with_time_share(0.3).within(states_to_shorten, budget.max_memory);
  FewestPushes search(maze, shortened(pushes_in(answer.moves, maze), maze, Measure::pushes, brief));
  const bool is_proved = search.run(budget);
  const auto pushes = static_cast<int>(search.win().size());
  answer = {.status = is_proved ? Status::solved : Status::solvable,
            .moves = moves_of(search.win(), room, maze),
            .reached = search.progress()};
  (is_proved ? answer.length : answer.upper_bound) = pushes;
  return answer;
}

}  // namespace levelsmith::sokoban_solver
