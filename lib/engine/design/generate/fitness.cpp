#include "engine/design/generate/fitness.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <tuple>
#include <utility>

#include "engine/design/edit/idle.hpp"
#include "engine/design/edit/padding.hpp"
#include "engine/game/inspector.hpp"
#include "engine/rating/likeliest_win.hpp"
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
  tags = plan.recipe.tags;
  // A few go without, as no level may be able to need any.
  if (const int roll = plan.themes.empty() ? 100 : random.below(100); roll < 96) {
    needs_a_theme = roll >= 70;
    if (!needs_a_theme) tags.emplace_back(random.pick(plan.themes));
  }
  std::tie(spec, budget) = plan.draw_spec(difficulty, tags, random);
  cheap_states = std::max<std::uint64_t>({budget.max_states / 100, std::uint64_t{4} * spec.size().area(),
                                          spec.model_states, spec.fitting_states});
}

Budget Fitness::budget_for(std::uint64_t most_states) const {
  Budget budget = target_.budget;
  budget.max_states = std::min(budget.max_states, most_states);
  return budget;
}

Answer Fitness::solve(const Board& board, std::uint64_t most_states) {
  Answer answer = rater_.solver().solve(plan_.game(), board, budget_for(most_states), Want::length);
  // A bit-parallel search counts no states.
  meter_.charge(designer_.work_of_search(answer.reached) + board.tiles.size() / 16);
  return answer;
}

Answer Fitness::stretch(Board& board, std::uint64_t most_states) {
  const std::optional<Stretch> found = designer_.stretch(target_.spec, board);
  if (!found) return solve(board, most_states);
  meter_.charge(found->work);
  if (std::cmp_greater(found->work, target_.budget.max_states)) return {Status::over_budget};
  return proved_answer(found->length, found->work);
}

const StateGraph& Fitness::explore(const Board& board, std::uint64_t most_states) {
  const StateGraph& graph = rater_.solver().explore(plan_.game(), board, budget_for(most_states));
  meter_.charge(designer_.work_of_search({static_cast<int>(graph.layer_starts.size()), graph.state_count}));
  return graph;
}

int Fitness::strip_padding(Board& board, int length, std::uint64_t searched) {
  if (!plan_.recipe.polish || !target_.spec.free.is_whole_board()) return 0;
  // Polishing has the last word on a piece without which the search is far larger.
  PaddingTest padding(rater_.solver(), plan_.game(), budget_for(4 * searched + 200));
  Board rest = board;
  const int spared = padding.strip(rest, length, target_.spec);
  meter_.charge(padding.work());
  const auto stripped = static_cast<int>(board.pieces.size() - rest.pieces.size());
  if (stripped > 0 && !designer_.fits(target_.spec, rest)) return spared + stripped;
  board = std::move(rest);
  return spared;
}

Score Fitness::score_of(const Board& board, std::uint64_t most_states) {
  Score score =
      rater_.score(plan_.game(), board, budget_for(most_states), plan_.recipe.model, Effort::exact_only);
  meter_.charge(designer_.work_of_search({score.length, score.metrics.states}) +
                (work_of_scoring_a_state - 1) * score.metrics.states + board.tiles.size());
  return score;
}

bool Fitness::has_tag(const Candidate& candidate, std::string_view tag) {
  if (std::ranges::count(candidate.tools, tag) > 0) return true;
  meter_.charge(designer_.work_of_search({candidate.score.length, candidate.score.metrics.states}));
  return rater_.has_tag(plan_.game(), candidate.board, tag);
}

std::optional<bool> Fitness::try_tool(Candidate& candidate, const Mechanic& tool, int length,
                                      std::uint64_t most_states) {
  if (std::ranges::count(candidate.tools, tool.tag) > 0) return true;
  const std::optional<bool> is_tool =
      tool.trial(candidate.board, length, [&](const Board& changed) { return solve(changed, most_states); });
  if (is_tool == true) candidate.tools.push_back(tool.tag);
  return is_tool;
}

bool Fitness::passes(Candidate& candidate, const Screen& screen) {
  const auto fail = [&](Reason reason) {
    candidate.fault = reason;
    return false;
  };
  const std::uint64_t most = screen.most_states;
  const auto is_no_tool = [&](const Mechanic* tool) { return try_tool(candidate, *tool, 0, most) == false; };
  if (screen.needs_tools && !target_.spec.start && std::ranges::any_of(plan_.tools, is_no_tool))
    return fail(Reason::no_tool);
  const Answer answer = screen.stretches ? stretch(candidate.board, most) : solve(candidate.board, most);
  if (answer.status != Status::solved) return fail(failure_of(answer.status));
  if (!screen.length.contains(answer.length)) return fail(Reason::length);
  candidate.searched = answer.reached.states;
  if (const Candidate* parent = screen.parent;
      parent != nullptr && parent->searched == candidate.searched && candidate.searched > 0 &&
      parent->score.length == answer.length &&
      designer_.clutter(candidate.board) >= designer_.clutter(parent->board))
    return false;
  candidate.score = score_of(candidate.board, most);
  return (candidate.score.status == Status::solved && candidate.score.metrics.exact) ||
         fail(Reason::over_budget);
}

bool Fitness::score(Candidate& candidate, const Screen& screen) {
  candidate.fault.reset();
  candidate.tools.clear();
  if (!passes(candidate, screen)) return false;
  const Recipe& recipe = plan_.recipe;
  const Score& score = candidate.score;
  candidate.pieces = static_cast<int>(std::ranges::count_if(candidate.board.pieces, [&](const Piece& piece) {
    return !designer_.is_scenery(candidate.board, piece);
  }));
  candidate.fitness = merit(candidate);
  if (follows_a_model() && !target_.spec.start)
    penalise(candidate, Reason::near_twin,
             cost_of_missing * designer_.staleness(candidate.board, score.length));
  penalise(candidate, Reason::length, cost_of_missing * recipe.length.distance_to(score.length));
  penalise(candidate, Reason::difficulty,
           cost_of_missing * target_.lane.difficulty.distance_to(*score.difficulty));
  penalise(candidate, Reason::branching,
           cost_of_branching * recipe.branching.distance_to(score.metrics.branching()));
  return true;
}

void Fitness::examine_padding_of_items(Candidate& candidate) {
  Candidate tight = candidate;
  int padding = strip_padding(tight.board, candidate.score.length, candidate.searched);
  if (tight.board != candidate.board) {
    if (score(tight, {.most_states = 2 * candidate.score.metrics.states + 200})) {
      candidate = std::move(tight);
    } else {
      // The tests that follow read the rater.
      score_of(candidate.board);
      ++padding;
    }
  }
  // A rule that only hinders is needed wherever it is in the way, though the level may be no longer for it.
  if (target_.tags.empty()) return penalise(candidate, Reason::padded, cost_of_a_fault * padding);
  candidate.fitness -= cost_of_a_fault * padding;
}

void Fitness::examine(Candidate& candidate) {
  // Padding has no bearing on these.
  const bool is_on_its_way = candidate.fault == Reason::near_twin || candidate.fault == Reason::length;
  if (follows_a_model() && !is_on_its_way) examine_padding_of_items(candidate);
  // After a stop, the rater may hold no graph.
  if (target_.budget.stopped()) return penalise(candidate, Reason::over_budget, cost_of_a_fault);
  const std::uint64_t most_states = 8 * candidate.score.metrics.states + 1000;
  const Board& board = candidate.board;
  const Recipe& recipe = plan_.recipe;
  if (recipe.counter_moves.low || recipe.counter_moves.high) {
    const int counter_moves = count_counter_moves(rater_.analysis());
    penalise(candidate, Reason::counter_moves,
             cost_of_a_fault * recipe.counter_moves.distance_to(counter_moves));
  }
  for (const std::string_view tag : plan_.shunned_tags) {
    if (has_tag(candidate, tag)) candidate.fitness -= cost_of_a_fault;
  }
  for (const std::string& tag : target_.tags) {
    if (!has_tag(candidate, tag)) penalise(candidate, Reason::tags, 2 * cost_of_a_fault);
  }
  for (const std::string& tag : recipe.without_tags) {
    if (has_tag(candidate, tag)) penalise(candidate, Reason::tags, cost_of_a_fault);
  }
  if (follows_a_model()) examine_interest(candidate);
  examine_tools(candidate, most_states);
  // A level to vary may have come with padding, in cells that are locked.
  if (recipe.polish && target_.spec.free.is_whole_board() && !follows_a_model()) {
    PaddingTest padding(rater_.solver(), plan_.game(), target_.budget);
    penalise(candidate, Reason::padded, cost_of_a_fault * padding.count(board, candidate.score.length));
    meter_.charge(padding.work());
  }
  if (recipe.polish) penalise(candidate, Reason::padded, cost_of_a_fault * missing_hazards(board));
  if (target_.spec.has_open_edges) examine_edges(candidate, most_states);
}

/// A walk to the goal, however long, is a chore.
void Fitness::examine_interest(Candidate& candidate) {
  constexpr double points_per_counter_move = 14;
  constexpr double cost_of_a_lacking_counter_move = 2;
  const Recipe& recipe = plan_.recipe;
  if (recipe.lesson.empty() && !recipe.objective && recipe.counter_moves.is_everything() &&
      recipe.model.formula > 1) {
    const double lacking =
        target_.difficulty / points_per_counter_move - count_counter_moves(rater_.analysis());
    candidate.fitness -= cost_of_a_lacking_counter_move * std::max(0.0, lacking);
  }
  const auto is_needed = [&](std::string_view tag) { return has_tag(candidate, tag); };
  if (target_.tags.empty() && !plan_.themes.empty() && std::ranges::none_of(plan_.themes, is_needed)) {
    candidate.fitness -= 2 * cost_of_a_fault;
    if (target_.needs_a_theme && !candidate.fault) candidate.fault = Reason::tags;
  }
}

void Fitness::examine_tools(Candidate& candidate, std::uint64_t most_states) {
  for (const Mechanic* tool : plan_.tools) {
    const std::optional<bool> is_tool = try_tool(candidate, *tool, candidate.score.length, most_states);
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

void Fitness::examine_edges(Candidate& candidate, std::uint64_t most_states) {
  const std::optional<Board> open = plan_.game().inspector().with_open_edges(candidate.board, INT_MAX);
  if (!open) return;
  const Answer answer = solve(*open, most_states);
  const int length = answer.length;
  if (length != candidate.score.length) {
    // What is left of its difficulty in the open may be next to nothing.
    const double lost =
        static_cast<double>(std::abs(candidate.score.length - length)) / candidate.score.length;
    return penalise(candidate, Reason::leans_on_edge, cost_of_a_fault + lost * candidate.score.unrounded);
  }
  // The air seldom moves a level of the same length further than this, and `is_open` has the last word.
  constexpr double usual_change = 2;
  const double own = *candidate.score.difficulty;
  if (candidate.fault || answer.reached.states == candidate.searched ||
      band_of(std::max(0.0, own - usual_change)) == band_of(own + usual_change))
    return;
  const std::optional<double> difficulty = score_of(*open, most_states).difficulty;
  if (!difficulty || band_of(*difficulty) != band_of(own))
    penalise(candidate, Reason::leans_on_edge, cost_of_a_fault / 2);
}

bool Fitness::is_open(const Candidate& candidate) {
  const auto score_with = [&](int room) {
    const std::optional<Board> open = plan_.game().inspector().with_open_edges(candidate.board, room);
    return open ? score_of(*open) : candidate.score;
  };
  const auto is_alike = [&](const Score& score) {
    return score.difficulty && score.length == candidate.score.length &&
           band_of(*score.difficulty) == band_of(*candidate.score.difficulty);
  };
  // Once the graph is that of the widest board, more room is out of reach.
  const Score widest = score_with(INT_MAX);
  Score score = candidate.score;
  for (int room = 1; is_alike(widest) && is_alike(score); ++room) {
    if (score.metrics == widest.metrics) return true;
    score = score_with(room);
  }
  return false;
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
    return -cost_of_a_lost_lesson * score.metrics.dead_share() - score.unrounded / 8 -
           cost_of_clutter * clutter - 2 * chore;
  }
  const double fitting_length =
      target_.spec.fitting_length > 0 ? target_.spec.fitting_length : target_.difficulty * moves_per_point;
  const double lacking_moves = target_.length > 0 ? 0 : std::max(0.0, fitting_length - score.length);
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
