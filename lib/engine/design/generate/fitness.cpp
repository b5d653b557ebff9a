#include "engine/design/generate/fitness.hpp"

#include <algorithm>
#include <cmath>

#include "engine/design/edit/idle.hpp"
#include "engine/design/edit/padding.hpp"

namespace levelsmith::generation {
namespace {

// Fitness is in points of difficulty.
constexpr double cost_of_missing = 2;
constexpr double cost_of_branching = 40;
constexpr double cost_of_a_fault = 8;
constexpr double cost_of_clutter = 0.12;
/// Of two levels that are as hard, the shorter is less of a chore.
constexpr double cost_of_a_move = 0.08;

constexpr std::uint64_t work_of_scoring_a_state = 4;

/// An open end stops short of the trivial, and of what takes long to reach.
double draw_difficulty(const Range<double>& wanted, Random& random) {
  constexpr double usual_low = 15;
  constexpr double usual_high = 70;
  constexpr double least_span = 10;
  const double low =
      std::max(wanted.low.value_or(0), std::min(usual_low, wanted.high.value_or(100) - least_span));
  const double high = wanted.high.value_or(std::max(usual_high, low + least_span));
  return low + (high - low) * (0.05 + 0.9 * random.fraction());
}

}  // namespace

Fitness::Fitness(const Plan& plan, const Lane& lane, const BoardSpec& spec, Rater& rater, Meter& meter,
                 Random& random)
    : plan_(plan),
      lane_(lane),
      spec_(spec),
      designer_(plan.game().designer()),
      rater_(rater),
      meter_(meter),
      difficulty_aim_(plan.recipe.objective ? 100 : draw_difficulty(lane.difficulty, random)) {
  const Range<int>& length = plan.recipe.length;
  if (length.low && length.high)
    length_aim_ = random.between(*length.low, std::min(*length.high, 3 * *length.low));
}

std::optional<int> Fitness::length_of(const Board& board) {
  const Answer answer = rater_.solver().solve(plan_.game(), board, plan_.budget, Want::length);
  // A bit-parallel search counts no states.
  meter_.charge(answer.reached.states + board.tiles.size() / 16);
  failure_ = answer.status == Status::unsolvable ? Reason::unsolvable : Reason::over_budget;
  return answer.status == Status::solved ? std::optional(answer.length) : std::nullopt;
}

std::optional<int> Fitness::stretched_length_of(Board& board) {
  const std::optional<Stretch> stretch = designer_.stretch(spec_, board);
  if (!stretch) return length_of(board);
  meter_.charge(stretch->work);
  const bool is_over = std::cmp_greater(stretch->work, plan_.budget.max_states);
  failure_ = is_over ? Reason::over_budget : Reason::unsolvable;
  return stretch->length > 0 && !is_over ? std::optional(stretch->length) : std::nullopt;
}

bool Fitness::score(Candidate& candidate) {
  const Recipe& recipe = plan_.recipe;
  candidate.score = rater_.score(plan_.game(), candidate.board, plan_.budget, recipe.model);
  const Score& score = candidate.score;
  meter_.charge(work_of_scoring_a_state * score.metrics.states + candidate.board.tiles.size());
  failure_ = score.status == Status::unsolvable ? Reason::unsolvable : Reason::over_budget;
  if (score.status != Status::solved || !score.metrics.exact) return false;
  candidate.fitness = merit(candidate);
  candidate.fault.reset();
  penalise(candidate, Reason::length, cost_of_missing * recipe.length.distance_to(score.length));
  penalise(candidate, Reason::difficulty, cost_of_missing * lane_.difficulty.distance_to(*score.difficulty));
  penalise(candidate, Reason::branching,
           cost_of_branching * recipe.branching.distance_to(score.metrics.branching()));
  return true;
}

void Fitness::examine(Candidate& candidate) {
  const Board& board = candidate.board;
  for (const std::string& tag : plan_.recipe.tags) {
    meter_.charge(candidate.score.metrics.states);
    if (!rater_.has_tag(plan_.game(), board, tag)) penalise(candidate, Reason::tags, cost_of_a_fault);
  }
  if (!plan_.recipe.polish) return;
  // A level to vary may have come with padding, in cells that are locked.
  if (spec_.free.is_whole_board()) {
    PaddingTest padding(rater_.solver(), plan_.game(), plan_.budget);
    penalise(candidate, Reason::padded, cost_of_a_fault * padding.count(board, candidate.score.length));
    meter_.charge(padding.work());
  }
  penalise(candidate, Reason::padded, cost_of_a_fault * missing_hazards(board));
}

void Fitness::penalise(Candidate& candidate, Reason reason, double amount) {
  candidate.fitness -= amount;
  if (amount > 0 && !candidate.fault) candidate.fault = reason;
}

double Fitness::merit(const Candidate& candidate) const {
  const Score& score = candidate.score;
  // Larger boards have more corners, and should not be bare for it.
  const double clutter =
      designer_.clutter(candidate.board) * std::min(1.0, 100.0 / candidate.board.size.area());
  if (plan_.recipe.objective == Objective::length) return score.length - clutter / 1000;
  if (plan_.recipe.objective == Objective::difficulty) return score.unrounded - clutter * cost_of_clutter / 4;
  const double chore =
      cost_of_a_move * (length_aim_ > 0 ? 2 * std::abs(score.length - length_aim_) : score.length);
  return -std::abs(shortfall(candidate)) - cost_of_clutter * clutter - chore;
}

/// How many too few the board would have, once polished.
int Fitness::missing_hazards(const Board& board) {
  const int wanted = *spec_.hazards.low;
  if (wanted == 0) return 0;
  const auto count_hazards = [](const std::vector<Element>& elements) {
    return static_cast<int>(std::ranges::count(elements, false, &Element::is_aid));
  };
  const std::vector<Element> elements = plan_.game().inspector().elements(board);
  const auto idle = find_idle(rater_.solver(), plan_.game(), board, plan_.budget);
  meter_.charge(elements.size() * board.tiles.size() * work_of_scoring_a_state);
  return idle ? std::max(0, wanted - count_hazards(elements) + count_hazards(*idle)) : 0;
}

}  // namespace levelsmith::generation
