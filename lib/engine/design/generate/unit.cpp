#include "engine/design/generate/unit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {
namespace {

/// Some ten milliseconds.
constexpr std::uint64_t work_step = 300'000;

/// A solvable board to start a search from.
std::optional<Board> find_start(const UnitContext& context) {
  constexpr int edits_from_a_level = 3;
  Board board;
  std::uint64_t states = context.spec.start ? context.budget.max_states : context.fitness.cheap_states();
  while (context.meter.work() < 4 * work_step && context.meter.take_candidate()) {
    bool is_sound = context.spec.start_is_level || context.designer.draw(context.spec, context.random, board);
    if (context.spec.start_is_level) {
      board = *context.spec.start;
      for (int left = context.random.between(1, edits_from_a_level); left > 0 && is_sound; --left) {
        is_sound = context.designer.mutate(context.spec, context.random, board);
      }
    }
    context.fitness.limit_states(states);
    Candidate start{board};
    // Where tools are rare, the climb has to make one.
    const bool needs_tools = context.meter.work() < 2 * work_step;
    if (is_sound && (!needs_tools || context.fitness.may_use_its_tools(board)) &&
        context.fitness.length_of(board) && context.fitness.score(start))
      return board;
    if (is_sound && context.fitness.failure() == Reason::over_budget)
      states = std::min(states + states / 32, context.budget.max_states);
    context.meter.reject(is_sound ? context.fitness.failure() : Reason::malformed);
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
  std::optional<Board> board = find_start(context);
  if (!board) return std::nullopt;
  context.fitness.limit_states(UINT64_MAX);
  const Recipe& recipe = context.plan.recipe;
  // Nobody knows how long a hard target takes, so every second unit tries twice as long, every fourth twice
  // that, and so on.
  const int doublings = std::min(std::countr_zero(unit / context.plan.lanes.size() + 1), 6);
  ClimbLimits effort{.work = 2 * work_step, .patience = 2 * work_step << doublings};
  if (recipe.objective == Objective::length) {
    lengthen(context, *board, recipe.length.high.value_or(INT32_MAX), objective_work(context.plan, unit));
    effort.work /= 8;
  } else if (recipe.length.low) {
    lengthen(context, *board, *recipe.length.low, effort.patience);
  }
  if (recipe.objective == Objective::difficulty) effort.work = objective_work(context.plan, unit);
  std::optional<Candidate> best = climb(context, *board, effort);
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
      context.meter.reject(Reason::malformed);
      continue;
    }
    context.meter.charge(drawn.board.tiles.size() / 4);
    const std::optional<int> length = context.fitness.length_of(drawn.board);
    const bool is_outdone =
        recipe.objective == Objective::length && !found.empty() && length <= found[0].score.length;
    if (length && (is_outdone || !recipe.length.contains(*length))) {
      context.meter.reject(Reason::length);
    } else if (!length || !context.fitness.score(drawn)) {
      context.meter.reject(context.fitness.failure());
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
  FoundLevel find{.fingerprint = Fingerprint(board, rating.answer.moves),
                  .idea = idea_of(context.game(), board, rating.answer.moves)};
  // Boards of one template are bound to look alike, so only their solutions are compared.
  if (recipe.board_template) find.fingerprint.layouts = {};
  find.rated = {
      level_id(context.game(), board),
      {.game = recipe.game,
       .board = std::move(board),
       .source = fmt::format("{} seed {} unit {}", recipe.lesson.empty() ? name_of(recipe.method) : "lesson",
                             recipe.seed, stream)},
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
  const BoardSpec& spec = target.spec;
  Fitness fitness(plan, target, rater, meter);
  const UnitContext context{plan, spec, target.budget, plan.game().designer(), random, rater, meter, fitness};

  std::vector<Candidate> found;
  if (recipe.method == Method::random) {
    found = search_at_random(context);
  } else if (std::optional<Candidate> best = search_by_mutation(context, unit)) {
    found.push_back(std::move(*best));
  }
  UnitResult result;
  for (Candidate& candidate : found) {
    if (meter.is_abandoned() || plan.budget.stopped()) break;
    if (recipe.polish && !polish_candidate(context, candidate)) {
      meter.reject(Reason::padded);
    } else if (spec.has_open_edges && !fitness.is_open(candidate)) {
      meter.reject(Reason::leans_on_edge);
    } else if (spec.start == candidate.board) {
      meter.reject(Reason::duplicate);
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
