#include "engine/rating/rater.hpp"


#include "engine/rating/level_analysis.hpp"
#include "engine/rating/tags.hpp"
#include <algorithm>

namespace levelsmith {

Rater::Rater() : analysis_(std::make_unique<LevelAnalysis>()) {}
Rater::Rater(Rater&& other) noexcept = default;
Rater& Rater::operator=(Rater&& other) noexcept = default;
Rater::~Rater() = default;

Solver& Rater::solver() {
  return analysis_->solver;
}

Score Rater::score(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  analysis_->examine(game, board, budget, model);
  const LevelAnalysis& level = *analysis_;
  Score score{.status = level.answer.status, .length = level.answer.length, .metrics = level.metrics, .unrounded = level.difficulty.value_or(0), .factors = level.factors};
  if (level.difficulty) score.difficulty = rounded_difficulty(*level.difficulty);
  return score;
}

Rating Rater::rate(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  const Score scored = score(game, board, budget, model);
  Rating rating{analysis_->answer, analysis_->counts(), scored.difficulty, {}, model.version, analysis_->interval};
 if (model.formula > 1 && scored.difficulty && !rating.interval) rating.factors = scored.factors;
  const StateGraph* const graph = analysis_->graph;
  if (graph == nullptr) return rating;

  const std::vector<std::uint32_t> path = analysis_->analysis.shortest_path(*graph);
  const auto playthrough = game.play(board);
  Moves& moves = rating.answer.moves;
  if (analysis_->has_decisions || !solver().is_small(*graph, scored.length)) moves = solver().solve(game, board, budget).moves;
  if (moves.empty() && !analysis_->has_decisions) moves = moves_along(*playthrough, *graph, path);

  rating.tags = prove_tags(game, *analysis_, analysis_->solved_graph(*playthrough, path));
  return rating;
}

bool Rater::has_tag(const Game& game, const Board& board, std::string_view tag) {
  if (analysis_->graph == nullptr) return false;
  analysis_->refer_to(board);
  const auto path = analysis_->analysis.shortest_path(*analysis_->graph);
  return !prove_tags(game, *analysis_, analysis_->solved_graph(*game.play(board), path), tag).empty();
}

void rescale(Rater& rater, RatedLevel& rated, const Model& model) {
  Rating& rating = rated.rating;
  if (model.reweigh(*rated.level.game, rating)) return;
  const Budget budget = rating.metrics.exact ? Budget{} : Budget{.max_states = std::max<std::uint64_t>(1, rating.metrics.states)};
  Answer known = std::move(rating.answer);
  rating = rater.rate(*rated.level.game, rated.level.board, budget, model);
  if (rating.answer.status == Status::over_budget) rating.answer = std::move(known);
  if (rating.answer.status == Status::unsolvable) rating.difficulty.reset();
}

}  // namespace levelsmith
