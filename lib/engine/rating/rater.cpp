#include "engine/rating/rater.hpp"

#include <cmath>

#include "engine/rating/level_analysis.hpp"
#include "engine/rating/tags.hpp"

namespace levelsmith {

Rater::Rater() : analysis_(std::make_unique<LevelAnalysis>()) {}
Rater::Rater(Rater&& other) noexcept = default;
Rater& Rater::operator=(Rater&& other) noexcept = default;
Rater::~Rater() = default;

Solver& Rater::solver() {
  return analysis_->solver;
}

Score Rater::score(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  analysis_->examine(game, board, budget);
  Score score{
      .status = analysis_->answer.status, .length = analysis_->answer.length, .metrics = analysis_->metrics};
  if (!analysis_->evidence) return score;
  score.factors = analysis_->evidence->factors();
  score.unrounded = difficulty_of_points(total_points(score.factors, model.weights(game)));
  score.difficulty = std::round(10 * score.unrounded) / 10;
  return score;
}

Rating Rater::rate(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  const Score scored = score(game, board, budget, model);
  Rating rating{analysis_->answer, analysis_->counts(), scored.difficulty, {}, model.version};
  const StateGraph* const graph = analysis_->graph;
  if (graph == nullptr) return rating;

  const std::vector<std::uint32_t> path = analysis_->analysis.shortest_path(*graph);
  const auto playthrough = game.play(board);
  Moves& moves = rating.answer.moves;
  if (!analysis_->has_decisions) {
    if (!solver().is_small(*graph, scored.length)) moves = solver().solve(game, board, budget).moves;
    if (moves.empty()) moves = moves_along(*playthrough, *graph, path);
  }

  rating.tags =
      prove_tags(game, *analysis_, {*graph, analysis_->analysis, *playthrough, path, board, scored.length});
  return rating;
}

bool Rater::has_tag(const Game& game, const Board& board, std::string_view tag) {
  if (analysis_->graph == nullptr) return false;
  analysis_->refer_to(board);
  const auto path = analysis_->analysis.shortest_path(*analysis_->graph);
  return !prove_tags(game, *analysis_,
                     {*analysis_->graph, analysis_->analysis, *game.play(board), path, board,
                      analysis_->answer.length},
                     tag)
              .empty();
}

}  // namespace levelsmith
