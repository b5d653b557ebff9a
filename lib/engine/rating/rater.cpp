#include "engine/rating/rater.hpp"

#include <algorithm>

#include "engine/rating/likeliest_win.hpp"
#include "engine/rating/tags.hpp"
#include "engine/search/any_win.hpp"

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
  analysis_->examine(game, board, budget, model, effort);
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
  analysis_->examine(game, board, budget, model, Effort::estimate);
  return examined_rating(game, board, model);
}

Rating Rater::rate(const Level& level, const Budget& budget, const Model& model, Moves known) {
  if (Moves own = given_win(level); !own.empty() && (known.empty() || own.size() < known.size()))
    known = std::move(own);
  analysis_->examine(*level.game, level.board, budget, model, Effort::any_win, std::move(known));
  return examined_rating(*level.game, level.board, model);
}

Rating Rater::examined_rating(const Game& game, const Board& board, const Model& model) {
  Rating rating{analysis_->answer, analysis_->counts(), {}, {}, model.version, analysis_->interval};
  if (analysis_->difficulty) rating.difficulty = rounded_difficulty(*analysis_->difficulty);
  if (model.formula > 1 && rating.difficulty && !rating.interval) rating.factors = analysis_->factors;
  const StateGraph* const graph = analysis_->graph;
  if (rating.answer.status != Status::solved) return rating;
  if (graph != nullptr) {
    if (model.formula > 1 && rating.difficulty) rating.counter_moves = count_counter_moves(*analysis_);
    Moves& moves = rating.answer.moves;
    if (moves.empty() && (analysis_->has_decisions || !solver().is_small(*graph, rating.answer.length)))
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
  rating = rater.rate(rated.level, budget, model, known.moves);
  if (is_unsettled(rating.answer.status))
    rating.answer = with_win(std::move(known), std::move(rating.answer.moves), rating.answer.reached);
  if (rating.answer.status == Status::unsolvable) rating.difficulty.reset();
}

}  // namespace levelsmith
