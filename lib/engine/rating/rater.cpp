#include "engine/rating/rater.hpp"

#include <algorithm>

#include "engine/rating/likeliest_win.hpp"
#include "engine/rating/tags.hpp"

namespace levelsmith {

Rater::Rater() : analysis_(std::make_unique<LevelAnalysis>()) {}
Rater::Rater(Rater&& other) noexcept = default;
Rater& Rater::operator=(Rater&& other) noexcept = default;
Rater::~Rater() = default;

Solver& Rater::solver() {
  return analysis_->solver;
}

Score Rater::score(const Game& game, const Board& board, const Budget& budget, const Model& model,
                   Effort effort) {
  analysis_->examine(game, board, budget, model, effort == Effort::exact_only);
  const LevelAnalysis& level = *analysis_;
  Score score{.status = level.answer.status,
              .length = level.answer.length,
              .metrics = level.metrics,
              .unrounded = level.difficulty.value_or(0),
              .factors = level.factors};
  if (level.difficulty) score.difficulty = rounded_difficulty(*level.difficulty);
  return score;
}

Rating Rater::rate(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  const Score scored = score(game, board, budget, model);
  Rating rating{analysis_->answer, analysis_->counts(), scored.difficulty, {},
                model.version,     analysis_->interval};
  if (model.formula > 1 && scored.difficulty && !rating.interval) rating.factors = scored.factors;
  const StateGraph* const graph = analysis_->graph;
  if (scored.status != Status::solved) return rating;
  if (graph != nullptr) {
    if (model.formula > 1 && scored.difficulty) rating.counter_moves = count_counter_moves(*analysis_);
    Moves& moves = rating.answer.moves;
    if (analysis_->has_decisions || !solver().is_small(*graph, scored.length))
      moves = solver().solve(game, board, analysis_->spare_budget()).moves;
    if (moves.empty() && !analysis_->has_decisions)
      moves = moves_along(*game.play(board), *graph, analysis_->analysis.shortest_path(*graph));
  }
  rating.tags = prove_tags(game, board, *analysis_);
  return rating;
}

bool Rater::has_tag(const Game& game, const Board& board, std::string_view tag) {
  if (analysis_->answer.status != Status::solved) return false;
  analysis_->refer_to(board);
  return !prove_tags(game, board, *analysis_, tag).empty();
}

void rescale(Rater& rater, RatedLevel& rated, const Model& model) {
  Rating& rating = rated.rating;
  if (model.reweigh(*rated.level.game, rating)) return;
  const Budget budget = rating.metrics.exact
                            ? Budget{}
                            : Budget{.max_states = std::max<std::uint64_t>(1, rating.metrics.states)};
  Answer known = std::move(rating.answer);
  rating = rater.rate(*rated.level.game, rated.level.board, budget, model);
  if (rating.answer.status == Status::over_budget) rating.answer = std::move(known);
  if (rating.answer.status == Status::unsolvable) rating.difficulty.reset();
}

}  // namespace levelsmith
