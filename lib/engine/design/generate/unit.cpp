#include "engine/design/generate/unit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {
namespace {

/// Some ten milliseconds.
constexpr std::uint64_t work_step = 300'000;

/// A draw that fails to meet one has tried many layouts.
void charge_for_floor_plan(const UnitContext& context) {
  if (context.spec.floor_plan.is_asked()) context.meter.charge(20'000);
}

/// A solvable board to start a search from.
std::optional<Candidate> find_start(const UnitContext& context) {
  constexpr int edits_from_a_level = 3;
  Candidate start;
  Board& board = start.board;
  std::uint64_t states = context.spec.start ? context.budget.max_states : context.fitness.cheap_states();
  while (context.meter.work() < 4 * work_step && context.meter.take_candidate()) {
    bool is_sound = context.spec.start_is_level || context.designer.draw(context.spec, context.random, board);
    if (context.spec.start_is_level) {
      board = *context.spec.start;
      for (int left = context.random.between(1, edits_from_a_level); left > 0 && is_sound; --left) {
        is_sound = context.designer.mutate(context.spec, context.random, board);
      }
    }
    if (!is_sound) charge_for_floor_plan(context);
    // Where tools are rare, the climb has to make one.
    const Screen screen{.most_states = states, .needs_tools = context.meter.work() < 2 * work_step};
    start.fault.reset();
    if (is_sound && context.fitness.score(start, screen)) return start;
    if (start.fault == Reason::over_budget)
      states = std::min(states + states / 32, context.budget.max_states);
    context.meter.reject(start.fault.value_or(Reason::malformed));
  }
  return std::nullopt;
}

/// The same where boards are drawn after the game's own, which may be too large to rate.
std::optional<Candidate> find_start_from_model(const UnitContext& context, const ClimbLimits& effort) {
  constexpr int most_draws = 400;
  Candidate start;
  for (int draws = 0; draws < most_draws && context.meter.work() < effort.patience; ++draws) {
    if (!context.meter.take_candidate()) break;
    context.meter.charge(context.designer.work_of_search({}));
    if (!context.designer.draw(context.spec, context.random, start.board)) {
      context.meter.reject(Reason::malformed);
    } else if (drift(context, start.board, effort) && context.fitness.score(start)) {
      return start;
    }
  }
  return std::nullopt;
}

/// Units grow longer through a run with an objective: a short run still fills its count, and a long one goes
/// deep.
std::uint64_t objective_work(const Plan& plan, std::uint64_t unit) {
  constexpr std::uint64_t most_doublings = 8;
  return work_step << std::min(unit / std::max<std::uint64_t>(1, plan.count / 3), most_doublings);
}

std::optional<Candidate> search_by_mutation(const UnitContext& context, std::uint64_t unit) {
  const Recipe& recipe = context.plan.recipe;
  // Nobody knows how long a hard target takes, so every second unit tries twice as long, every fourth twice
  // that, and so on.
  // A theme may be out of any level's reach, and nobody asked for it.
  const int most_doublings = context.fitness.has_a_theme() ? 2 : 6;
  const int doublings = std::min(std::countr_zero(unit / context.plan.lanes.size() + 1), most_doublings);
  // In the open, a fresh start pays sooner.
  const std::uint64_t patience = context.spec.has_open_edges ? work_step : 2 * work_step;
  ClimbLimits effort{.work = 2 * work_step, .patience = patience << doublings};
  if (!recipe.objective) effort.most_states = (4 * context.fitness.cheap_states()) << doublings;
  const bool follows_a_model = context.fitness.follows_a_model();
  // It takes longer to be rid of the other rules than to need one.
  if (follows_a_model && !recipe.lesson.empty()) effort.work *= 3;
  std::optional<Candidate> start =
      follows_a_model ? find_start_from_model(context, effort) : find_start(context);
  if (!start) return std::nullopt;
  const bool seeks_length = recipe.objective == Objective::length;
  if (seeks_length || (recipe.length.low && !follows_a_model)) {
    lengthen(context, start->board,
             (seeks_length ? recipe.length.high : recipe.length.low).value_or(INT32_MAX),
             seeks_length ? objective_work(context.plan, unit) : effort.patience);
    if (!context.fitness.score(*start)) return std::nullopt;
  }
  if (recipe.objective) effort.work = seeks_length ? effort.work / 8 : objective_work(context.plan, unit);
  effort.most_states = std::max(effort.most_states, 2 * start->score.metrics.states);
  std::optional<Candidate> best = climb(context, std::move(*start), effort);
  // A designer's own terrain is left as it was drawn.
  if (best && recipe.polish && !context.spec.start_is_level) smooth_terrain(context, *best);
  return best;
}

std::vector<Candidate> search_at_random(const UnitContext& context) {
  const Recipe& recipe = context.plan.recipe;
  const std::size_t most = recipe.objective ? SIZE_MAX : std::min<std::size_t>(context.plan.count, 16);
  std::vector<Candidate> found;
  Candidate drawn;
  while (found.size() < most && context.meter.work() < work_step && context.meter.take_candidate()) {
    if (!context.designer.draw(context.spec, context.random, drawn.board)) {
      charge_for_floor_plan(context);
      context.meter.reject(Reason::malformed);
      continue;
    }
    context.meter.charge(drawn.board.tiles.size() / 4);
    Screen screen{.length = recipe.length};
    if (recipe.objective == Objective::length && !found.empty())
      screen.length.low = found[0].score.length + 1;
    if (!context.fitness.score(drawn, screen)) {
      context.meter.reject(drawn.fault.value_or(Reason::unsolvable));
    } else if (!recipe.objective || found.empty() || drawn.fitness > found[0].fitness) {
      if (!drawn.fault) context.fitness.examine(drawn);
      if (drawn.fault) context.meter.reject(*drawn.fault);
      if (!drawn.fault && recipe.objective) found.clear();
      if (!drawn.fault) found.push_back(drawn);
    }
  }
  return found;
}

FoundLevel rate_found(const UnitContext& context, Board board, std::uint64_t stream) {
  const Recipe& recipe = context.plan.recipe;
  Rating rating = context.rater.rate(context.game(), board, context.budget, recipe.model);
  FoundLevel find{.fingerprint = Fingerprint(context.game(), board, rating.answer.moves),
                  .idea = idea_of(context.game(), board, rating.answer.moves)};
  // Boards of one template are bound to look alike, so only their solutions are compared.
  if (recipe.board_template) find.fingerprint.layouts = {};
  find.rated = {level_id(context.game(), board),
                {.game = recipe.game,
                 .board = std::move(board),
                 .source = fmt::format("{} seed {} unit {}", name_of(recipe.method), recipe.seed, stream)},
                std::move(rating)};
  return find;
}

}  // namespace

UnitResult run_unit(const Plan& plan, std::uint64_t unit, Rater& rater, const Limits& limits) {
  const Recipe& recipe = plan.recipe;
  const std::uint64_t stream = unit * recipe.share.of + (recipe.share.index - 1);
  Random random(recipe.seed, stream);
  Meter meter(limits);
  const Target target(plan, plan.lanes[plan.lane_of(unit)], random);
  Fitness fitness(plan, target, rater, meter);
  const UnitContext context{plan,   target.spec, target.budget, plan.game().designer(),
                            random, rater,       meter,         fitness};

  std::vector<Candidate> found;
  if (recipe.method == Method::random) {
    found = search_at_random(context);
  } else if (std::optional<Candidate> best = search_by_mutation(context, unit)) {
    found.push_back(std::move(*best));
  }
  UnitResult result;
  for (Candidate& candidate : found) {
    if (meter.is_abandoned() || plan.budget.stopped()) break;
    if (const std::optional<Reason> fault = finish(context, candidate)) {
      meter.reject(*fault);
    } else {
      FoundLevel find = rate_found(context, std::move(candidate.board), stream);
      // A search that was stopped has not finished the polishing or the rating.
      if (!plan.budget.stopped()) result.finds.push_back(std::move(find));
    }
  }
  result.spent = meter.spent();
  return result;
}

}  // namespace levelsmith::generation
