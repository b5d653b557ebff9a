#include "rating/rater.hpp"

#include <cmath>

#include "search/graph_analysis.hpp"

namespace levelsmith {

struct Rater::Parts {
  Solver solver;
  GraphAnalysis analysis;
  const StateGraph* graph = nullptr;
  Answer answer;
};

Rater::Rater() : parts_(std::make_unique<Parts>()) {}
Rater::Rater(Rater&& other) noexcept = default;
Rater& Rater::operator=(Rater&& other) noexcept = default;
Rater::~Rater() = default;

Solver& Rater::solver() {
  return parts_->solver;
}

Score Rater::score(const Game& game, const Board& board, const Budget& budget, const Model& /*model*/) {
  auto& [solver, analysis, graph, answer] = *parts_;
  graph = &solver.explore(game, board, budget);
  analysis.analyse(*graph);
  answer = {.status = analysis.length() ? Status::solved : Status::unsolvable,
            .length = analysis.length().value_or(0)};
  if (!analysis.length() && !graph->is_complete()) answer = solver.solve(game, board, budget);
  Score score{.status = answer.status, .length = answer.length, .metrics = analysis.metrics()};
  if (score.status != Status::solved) return score;
  const double bits = score.length * std::log2(std::max(1.0, score.metrics.branching()));
  score.unrounded = 100 * bits / (bits + 20);
  score.difficulty = std::round(10 * score.unrounded) / 10;
  return score;
}

Rating Rater::rate(const Game& game, const Board& board, const Budget& budget, const Model& model) {
  const Score scored = score(game, board, budget, model);
  Rating rating{parts_->answer, scored.metrics, scored.difficulty, {}, model.version};
  if (parts_->analysis.length()) {
    rating.answer.moves =
        moves_along(game, board, *parts_->graph, parts_->analysis.shortest_path(*parts_->graph));
  }
  for (std::size_t i = 0; i < tag_names.size(); ++i) {
    if (has_tag(game, board, static_cast<Tag>(i))) rating.tags.emplace_back(tag_names[i]);
  }
  return rating;
}

bool Rater::has_tag(const Game& /*game*/, const Board& /*board*/, Tag tag) {
  const Metrics& metrics = parts_->analysis.metrics();
  if (tag == Tag::no_dead_ends) return metrics.exact && metrics.dead_states == 0;
  return tag == Tag::unique_solution && metrics.optimal_solutions == 1;
}

bool can_have_tag(const Game& /*game*/, Tag tag) {
  return tag == Tag::no_dead_ends || tag == Tag::unique_solution;
}

}  // namespace levelsmith
