#include "engine/game/evaluator.hpp"

#include "engine/game/walking.hpp"

namespace levelsmith {

namespace {

class WalkEvaluator final : public Evaluator {
 public:
  WalkEvaluator(const Game& game, const Board& board)
      : playthrough_(game.play(board)), size_(board.size), steps_(board.tiles.size()) {
    std::vector<int> goals;
    for (const char tile : game.about().tiles_of(Role::goal)) {
      for (const Cell cell : board.cells_of(tile)) goals.push_back(size_.index(cell));
    }
    Walking(board, game.about().blocking_tiles()).measure(goals, steps_.data());
  }

  void evaluate(const std::uint64_t* keys, std::size_t words, std::span<std::uint32_t> looks) const override {
    for (std::size_t state = 0; state < looks.size(); ++state)
      looks[state] = 1 + steps_from({keys + state * words, words});
  }

 private:
  [[nodiscard]] std::uint32_t steps_from(StateKey state) const {
    return steps_[size_.index(playthrough_->view_of(state).heads.front())];
  }

  std::unique_ptr<Playthrough> playthrough_;
  Size size_;
  std::vector<std::uint32_t> steps_;
};

}  // namespace

std::unique_ptr<Evaluator> walk_to_goal(const Game& game, const Board& board) {
  return std::make_unique<WalkEvaluator>(game, board);
}

}  // namespace levelsmith
