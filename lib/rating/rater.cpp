#include "rating/rater.hpp"

#include <cmath>

#include "rating/study.hpp"
#include "rating/tag_prover.hpp"

namespace levelsmith {

Rater::Rater() : study_(std::make_unique<Study>()) {}
Rater::Rater(Rater&& other) noexcept = default;
Rater& Rater::operator=(Rater&& other) noexcept = default;
Rater::~Rater() = default;

Solver& Rater::solver() {
  return study_->solver;
}

Score Rater::score(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  study_->examine(game, board, budget);
  Score score{.status = study_->answer.status, .length = study_->answer.length, .metrics = study_->metrics};
  if (!study_->evidence) return score;
  score.factors = study_->evidence->factors();
  score.unrounded = difficulty_of_points(total_points(score.factors, model.weights(game)));
  score.difficulty = std::round(10 * score.unrounded) / 10;
  return score;
}

Rating Rater::rate(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  const Score scored = score(game, board, budget, model);
  Rating rating{study_->answer, scored.metrics, scored.difficulty, {}, model.version};
  const StateGraph* const graph = study_->graph;
  if (graph == nullptr) return rating;

  const std::vector<std::uint32_t> path = study_->analysis.shortest_path(*graph);
  const auto playthrough = game.play(board);
  Moves& moves = rating.answer.moves;
  if (!solver().is_small(*graph, scored.length)) moves = solver().solve(game, board, budget).moves;
  if (moves.empty()) moves = moves_along(*playthrough, *graph, path);

  const TagSet tags = prove_tags(game, *study_, *playthrough, path, TagSet().set());
  rating.tags.reserve(tags.count());
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (tags[i]) rating.tags.emplace_back(tag_names[i]);
  }
  return rating;
}

bool Rater::has_tag(const Game& game, const Board& board, Tag tag) {
  if (study_->graph == nullptr) return false;
  // The reading may still point at another copy of the board.
  study_->reading = game.critic().read(board);
  const TagSet wanted = TagSet().set(static_cast<std::size_t>(tag));
  return prove_tags(game, *study_, *game.play(board), study_->analysis.shortest_path(*study_->graph), wanted)
      .any();
}

}  // namespace levelsmith
