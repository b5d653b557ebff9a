#include "engine/game/evaluator.hpp"

#include "engine/game/walking.hpp"
#include "games/laser_maze/rules.hpp"

namespace levelsmith::laser_maze {
namespace {

/// The player is drawn along the way that would be shortest if no turret fired.
class MazeEvaluator final : public Evaluator {
 public:
  explicit MazeEvaluator(const Board& board)
      : size_(board.size), steps_(board.tiles.size(), boost::container::default_init) {
    Walking walking(board, "#^>v<");
    walking.measure(std::array{static_cast<int>(board.tiles.find(goal))}, steps_.data());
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

  [[nodiscard]] bool has_switches() const override { return true; }

  [[nodiscard]] std::uint32_t onward_moves(StateKey /*from*/, int move, StateKey /*to*/) const override {
    return ~(1U << index_of(opposite(static_cast<Direction>(move))));
  }

 private:
  Size size_;
  boost::container::small_vector<std::uint32_t, Walking::small_area> steps_;
  int walk_ = 0;
};

}  // namespace

std::unique_ptr<Evaluator> make_evaluator(const Board& board) {
  return std::make_unique<MazeEvaluator>(board);
}

}  // namespace levelsmith::laser_maze
