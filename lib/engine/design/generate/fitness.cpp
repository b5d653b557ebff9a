#include "engine/design/generate/fitness.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <tuple>
#include <utility>

#include "engine/design/edit/idle.hpp"
#include "engine/design/edit/padding.hpp"
#include "engine/game/inspector.hpp"
#include "engine/rating/logarithm.hpp"

namespace levelsmith::generation {
namespace {

// Fitness is in points of difficulty.
constexpr double cost_of_missing = 2;
constexpr double cost_of_branching = 40;
constexpr double cost_of_a_fault = 8;
constexpr double cost_of_clutter = 0.12;
/// Of two levels that are as hard, the shorter is less of a chore.
constexpr double cost_of_a_move = 0.08;
/// But those that people make grow longer as they grow harder, and one that is hard within a dozen moves is
/// one trick.
constexpr double moves_per_point = 0.4;
constexpr double cost_of_a_lacking_move = 0.6;
constexpr double cost_of_doubling_the_states = 2;
constexpr double cost_of_a_lost_lesson = 10;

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

Target::Target(const Plan& plan, const Lane& wanted, Random& random)
    : lane(wanted), difficulty(plan.recipe.objective ? 100 : draw_difficulty(wanted.difficulty, random)) {
  const Range<int>& lengths = plan.recipe.length;
  if (lengths.low && lengths.high)
    length = random.between(*lengths.low, std::min(*lengths.high, 3 * *lengths.low));
  std::tie(spec, budget) = plan.draw_spec(difficulty, random);
  cheap_states = std::max<std::uint64_t>(budget.max_states / 100, 4 * spec.size().area());
}

Answer Fitness::solve(const Board& board) {
  Answer answer = rater_.solver().solve(plan_.game(), board, budget_, Want::length);
  // A bit-parallel search counts no states.
  meter_.charge(answer.reached.states + board.tiles.size() / 16);
  return answer;
}

Score Fitness::score_of(const Board& board) {
  Score score = rater_.score(plan_.game(), board, budget_, plan_.recipe.model, Effort::exact_only);
  meter_.charge(work_of_scoring_a_state * score.metrics.states + board.tiles.size());
  return score;
}

bool Fitness::has_tag(const Candidate& candidate, std::string_view tag) {
  meter_.charge(candidate.score.metrics.states);
  return rater_.has_tag(plan_.game(), candidate.board, tag);
}

bool Fitness::may_use_its_tools(const Board& board) {
  failure_ = Reason::no_tool;
  return target_.spec.start || std::ranges::none_of(plan_.tools, [&](const Mechanic* tool) {
           return tool->trial(board, 0, [this](const Board& changed) { return solve(changed); }) == false;
         });
}

std::optional<int> Fitness::length_of(const Board& board) {
  const Answer answer = solve(board);
  failure_ = answer.status == Status::unsolvable ? Reason::unsolvable : Reason::over_budget;
  return answer.status == Status::solved ? std::optional(answer.length) : std::nullopt;
}

std::optional<int> Fitness::stretched_length_of(Board& board) {
  const std::optional<Stretch> stretch = designer_.stretch(target_.spec, board);
  if (!stretch) return length_of(board);
  meter_.charge(stretch->work);
  const bool is_over = std::cmp_greater(stretch->work, target_.budget.max_states);
  failure_ = is_over ? Reason::over_budget : Reason::unsolvable;
  return stretch->length > 0 && !is_over ? std::optional(stretch->length) : std::nullopt;
}

bool Fitness::score(Candidate& candidate) {
  const Recipe& recipe = plan_.recipe;
  candidate.score = score_of(candidate.board);
  const Score& score = candidate.score;
  failure_ = score.status == Status::unsolvable ? Reason::unsolvable : Reason::over_budget;
  if (score.status != Status::solved || !score.metrics.exact) return false;
  candidate.fitness = merit(candidate);
  candidate.fault.reset();
  penalise(candidate, Reason::length, cost_of_missing * recipe.length.distance_to(score.length));
  penalise(candidate, Reason::difficulty,
           cost_of_missing * target_.lane.difficulty.distance_to(*score.difficulty));
  penalise(candidate, Reason::branching,
           cost_of_branching * recipe.branching.distance_to(score.metrics.branching()));
  return true;
}

void Fitness::examine(Candidate& candidate) {
  limit_states(8 * candidate.score.metrics.states + 1000);
  const Board& board = candidate.board;
  const Recipe& recipe = plan_.recipe;
  for (const std::string& tag : recipe.tags) {
    if (!has_tag(candidate, tag)) penalise(candidate, Reason::tags, 2 * cost_of_a_fault);
  }
  for (const std::string& tag : recipe.without_tags) {
    if (has_tag(candidate, tag)) penalise(candidate, Reason::tags, cost_of_a_fault);
  }
  examine_tools(candidate);
  // A level to vary may have come with padding, in cells that are locked.
  if (recipe.polish && target_.spec.free.is_whole_board()) {
    PaddingTest padding(rater_.solver(), plan_.game(), target_.budget);
    penalise(candidate, Reason::padded, cost_of_a_fault * padding.count(board, candidate.score.length));
    meter_.charge(padding.work());
  }
  if (recipe.polish) penalise(candidate, Reason::padded, cost_of_a_fault * missing_hazards(board));
  if (target_.spec.has_open_edges) examine_edges(candidate);
}

void Fitness::examine_tools(Candidate& candidate) {
  for (const Mechanic* tool : plan_.tools) {
    const std::optional<bool> is_tool = tool->trial(candidate.board, candidate.score.length,
                                                    [this](const Board& changed) { return solve(changed); });
    if (!is_tool) continue;
    if (*is_tool &&
        std::ranges::all_of(tool->includes, [&](std::string_view tag) { return has_tag(candidate, tag); }))
      continue;
    // What the designer put there may be out of the generator's power to make a tool of.
    if (target_.spec.start) {
      candidate.fitness -= cost_of_a_fault;
    } else {
      penalise(candidate, Reason::no_tool, cost_of_a_fault);
    }
  }
}

void Fitness::examine_edges(Candidate& candidate) {
  const std::optional<Board> open = plan_.game().inspector().with_open_edges(candidate.board, INT_MAX);
  if (!open) return;
  const int length = length_of(*open).value_or(0);
  if (length != candidate.score.length) {
    // What is left of its difficulty in the open may be next to nothing.
    const double lost =
        static_cast<double>(std::abs(candidate.score.length - length)) / candidate.score.length;
    return penalise(candidate, Reason::leans_on_edge, cost_of_a_fault + lost * candidate.score.unrounded);
  }
  if (candidate.fault) return;
  const std::optional<double> difficulty = score_of(*open).difficulty;
  if (!difficulty || band_of(*difficulty) != band_of(*candidate.score.difficulty))
    penalise(candidate, Reason::leans_on_edge, cost_of_a_fault / 2);
}

bool Fitness::is_open(const Candidate& candidate) {
  limit_states(UINT64_MAX);
  Size size = candidate.board.size;
  for (int room = 1;; ++room) {
    const std::optional<Board> open = plan_.game().inspector().with_open_edges(candidate.board, room);
    if (!open || std::exchange(size, open->size) == open->size) return true;
    const Score score = score_of(*open);
    if (!score.difficulty || score.length != candidate.score.length ||
        band_of(*score.difficulty) != band_of(*candidate.score.difficulty))
      return false;
  }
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
      cost_of_a_move * (target_.length > 0 ? 2 * std::abs(score.length - target_.length) : score.length);
  if (!plan_.recipe.lesson.empty()) {
    const double dead_share =
        static_cast<double>(score.metrics.dead_states) / static_cast<double>(score.metrics.states);
    return -cost_of_a_lost_lesson * dead_share - score.unrounded / 8 - cost_of_clutter * clutter - 2 * chore;
  }
  const double lacking_moves =
      target_.length > 0 ? 0 : std::max(0.0, target_.difficulty * moves_per_point - score.length);
  const double doublings = portable_log2(
      std::max(1.0, static_cast<double>(score.metrics.states) / static_cast<double>(target_.cheap_states)));
  return -cost_of_doubling_the_states * doublings - cost_of_a_lacking_move * lacking_moves -
         std::abs(shortfall(candidate)) - cost_of_clutter * clutter - chore;
}

/// How many too few the board would have, once polished.
int Fitness::missing_hazards(const Board& board) {
  const int wanted = *target_.spec.hazards.low;
  if (wanted == 0) return 0;
  const auto count_hazards = [](const std::vector<Element>& elements) {
    return static_cast<int>(std::ranges::count(elements, false, &Element::is_aid));
  };
  const std::vector<Element> elements = plan_.game().inspector().elements(board);
  const auto idle = find_idle(rater_.solver(), plan_.game(), board, target_.budget);
  meter_.charge(elements.size() * board.tiles.size() * work_of_scoring_a_state);
  return idle ? std::max(0, wanted - count_hazards(elements) + count_hazards(*idle)) : 0;
}

}  // namespace levelsmith::generation
