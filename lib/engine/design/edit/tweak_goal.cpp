#include "engine/design/edit/tweak_goal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/search/any_win.hpp"

namespace levelsmith::tweak {

TweakGoal::TweakGoal(Goal goal, const Level& level, Rater& rater, const Budget& budget, const Model& model)
    : goal_(goal),
      level_(level),
      game_(*level.game),
      model_(model),
      starts_at_rest_(game_.inspector().is_at_rest(level.board)),
      has_any_win_(goal == Goal::solvable &&
                   has_win(find_any_win(game_, level.board, budget.with_time_share(0.5)).status)),
      original_(scored(rater, level.board, budget)),
      intended_length_(level.par.value_or(0)),
      kept_tags_(rater, game_, level.board, original_.status == Status::solved, level.required_tags) {
  if (original_.solution_wins) {
    intended_length_ = static_cast<int>(replay(game_, level.board, *level.given_solution).moves_tried);
  }
}

std::optional<Objection> TweakGoal::objection() const {
  if (goal_ == Goal::solvable &&
      (has_any_win_ || original_.status == Status::solved || original_.solution_wins)) {
    return Objection{"it can already be won", true};
  }
  if (original_.status == Status::unsolvable) {
    if (goal_ == Goal::solvable) return std::nullopt;
    return Objection{"it cannot be won; try --goal solvable"};
  }
  if (goal_ == Goal::no_shortcut && level_.given_solution && !original_.solution_wins) {
    return Objection{"its given solution does not win; `levelsmith validate` tells why"};
  }
  if (goal_ == Goal::no_shortcut && intended_length_ == 0) {
    return Objection{"it has no `solution:` or `par:` line to tell which route is intended"};
  }
  if (original_.status != Status::solved || (goal_ != Goal::no_shortcut && !original_.metrics.exact)) {
    return Objection{"it is over budget; raise --max-states, --max-memory or --time"};
  }
  if (goal_ == Goal::no_shortcut && original_.length >= intended_length_) {
    return Objection{fmt::format("it has no shortcut: it takes {}", counted(original_.length, "move")), true};
  }
  return std::nullopt;
}

bool TweakGoal::is_sound(const Board& board) const {
  const Inspector& inspector = game_.inspector();
  const auto is_error = [](const Flaw& flaw) { return flaw.harm != Harm::warning; };
  return std::ranges::none_of(inspector.inspect(board), is_error) && !inspector.is_only_shown(board) &&
         (!starts_at_rest_ || inspector.is_at_rest(board));
}

bool TweakGoal::solution_wins_on(const Board& board) const {
  return level_.given_solution && replay(game_, board, *level_.given_solution).wins();
}

Trial TweakGoal::scored(Rater& rater, const Board& board, const Budget& budget) const {
  const Score score = rater.score(game_, board, budget, model_);
  return {score.status, score.length, score.metrics, score.difficulty.value_or(0), solution_wins_on(board)};
}

Trial TweakGoal::try_board(Rater& rater, const Board& board, const Budget& budget) const {
  if (!is_sound(board)) return {};
  if (goal_ == Goal::no_shortcut && level_.given_solution && !solution_wins_on(board)) return {};
  if (game_.inspector().why_unsolvable(board)) return {.status = Status::unsolvable};
  Trial trial = scored(rater, board, budget);
  // An estimate cannot be compared with a rating.
  const bool compares_ratings = goal_ == Goal::harder || goal_ == Goal::easier;
  if (compares_ratings && trial.status == Status::solved && !trial.metrics.exact) {
    trial.status = Status::over_budget;
  }
  trial.breaks_requirement = merit(trial) && !kept_tags_.hold(rater, game_, board);
  return trial;
}

std::optional<TweakGoal::Merit> TweakGoal::merit(const Trial& trial) const {
  if (trial.status != Status::solved || trial.breaks_requirement) return std::nullopt;
  const auto only_if = [](bool helps, Merit merit) { return helps ? std::optional(merit) : std::nullopt; };
  switch (goal_) {
    case Goal::harder:
      return only_if(trial.difficulty > original_.difficulty, {trial.difficulty, 0});
    case Goal::easier:
      return only_if(trial.difficulty < original_.difficulty, {-trial.difficulty, 0});
    case Goal::solvable:
      // The hardest mend keeps the most of the puzzle.
      return Merit{trial.solution_wins ? 1 : 0, trial.difficulty};
    case Goal::no_shortcut:
      return only_if(trial.length > original_.length && trial.length <= intended_length_,
                     {trial.length, trial.difficulty});
  }
  return std::nullopt;
}

bool TweakGoal::is_met_by(const Trial& trial) const {
  return merit(trial) && (goal_ != Goal::no_shortcut || trial.length == intended_length_);
}

TweakGoal::Merit TweakGoal::promise(const Trial& trial) const {
  const auto states = static_cast<double>(trial.metrics.states);
  if (trial.status == Status::invalid || trial.status == Status::over_budget) return {-3, 0};
  if (trial.metrics == original_.metrics) return {-2, 0};
  if (goal_ == Goal::solvable) return {trial.status == Status::solved ? -1 : 0, states};
  if (trial.status == Status::unsolvable) return {-1, states};
  if (goal_ == Goal::no_shortcut) return {trial.length, -trial.metrics.optimal_solutions};
  return {0, goal_ == Goal::harder ? trial.difficulty : -trial.difficulty};
}

}  // namespace levelsmith::tweak
