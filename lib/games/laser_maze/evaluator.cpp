#include "engine/game/evaluator.hpp"

#include <algorithm>

#include "engine/game/walking.hpp"
#include "games/laser_maze/rules.hpp"

namespace levelsmith::laser_maze {
namespace {

/// The player is drawn along the way that would be shortest if no turret fired.
class MazeEvaluator final : public Evaluator {
 public:
  explicit MazeEvaluator(const Board& board)
      : size_(board.size),
        goal_(static_cast<int>(board.tiles.find(goal))),
        steps_(board.tiles.size(), boost::container::default_init) {
    Walking walking(board, "#^>v<");
    walking.measure(std::array{goal_}, steps_.data());
    const std::uint32_t from_start = steps_[board.tiles.find(start)];
    walk_ = from_start == walking.unreachable() ? 0 : static_cast<int>(from_start);
  }

  [[nodiscard]] int walk() const override { return walk_; }

  void evaluate(const std::uint64_t* keys, std::size_t words, std::span<std::uint32_t> looks) const override {
    Rules::Position position;
    for (std::size_t state = 0; state < looks.size(); ++state) {
      Rules::unpack({keys[state * words]}, position);
      looks[state] = steps_[size_.index(position.cell)] + 1;
    }
  }

  /// A gap that the beams never open tempts only until the player has seen that. So this is the shortest way
  /// by the steps from cell to cell that are safe at some time.
  bool evaluate_with_hindsight(const StateGraph& graph, std::span<std::uint32_t> looks) const override {
    std::vector<int> cells(graph.state_count);
    std::vector<std::uint8_t> ways(steps_.size());
    Rules::Position position;
    for (std::uint32_t state = 0; state < graph.state_count; ++state) {
      Rules::unpack({graph.key_of(state).front()}, position);
      cells[state] = size_.index(position.cell);
      if (state < graph.expanded())
        ways[cells[state]] |=
            static_cast<std::uint8_t>(graph.moves[state].playing | graph.moves[state].winning);
    }
    std::vector<std::uint32_t> steps(ways.size(), ~0U);
    std::vector<int> queue{goal_};
    steps[goal_] = 1;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Direction way : all_directions) {
        const Cell from = neighbour(size_.cell(queue[i]), opposite(way));
        if (!size_.contains(from) || ((ways[size_.index(from)] >> index_of(way)) & 1) == 0 ||
            steps[size_.index(from)] != ~0U)
          continue;
        steps[size_.index(from)] = steps[queue[i]] + 1;
        queue.push_back(size_.index(from));
      }
    }
    std::ranges::transform(cells, looks.begin(), [&](int cell) { return steps[cell]; });
    return true;
  }

  [[nodiscard]] bool sees_stuck_positions() const override { return true; }

  [[nodiscard]] bool has_switches() const override { return true; }

  [[nodiscard]] std::uint32_t onward_moves(StateKey /*from*/, int move, StateKey /*to*/) const override {
    return ~(1U << index_of(opposite(static_cast<Direction>(move))));
  }

 private:
  Size size_;
  int goal_;
  boost::container::small_vector<std::uint32_t, Walking::small_area> steps_;
  int walk_ = 0;
};

}  // namespace

std::unique_ptr<Evaluator> make_evaluator(const Board& board) {
  return std::make_unique<MazeEvaluator>(board);
}

}  // namespace levelsmith::laser_maze
