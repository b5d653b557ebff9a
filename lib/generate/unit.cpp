#include "generate/unit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "generate/climb.hpp"
#include "generate/finish.hpp"
#include "generate/lengthen.hpp"

namespace levelsmith::generation {
namespace {

/// Some ten milliseconds.
constexpr std::uint64_t work_step = 300'000;

/// A solvable board to start a search from.
std::optional<Board> find_start(const Workshop& shop) {
  constexpr int edits_from_a_level = 3;
  Board board;
  while (shop.meter.work() < 4 * work_step && shop.meter.take_candidate()) {
    bool is_sound = shop.brief.start_is_level || shop.designer.draw(shop.brief, shop.random, board);
    if (shop.brief.start_is_level) {
      board = *shop.brief.start;
      for (int left = shop.random.between(1, edits_from_a_level); left > 0 && is_sound; --left) {
        is_sound = shop.designer.mutate(shop.brief, shop.random, board);
      }
    }
    if (is_sound && shop.judge.length_of(board)) return board;
    shop.meter.reject(is_sound ? shop.judge.failure() : Reason::malformed);
  }
  return std::nullopt;
}

/// Units grow longer through a run with an objective: a short run still fills its count, and a long one goes
/// deep.
std::uint64_t objective_work(const Plan& plan, std::uint64_t unit) {
  constexpr std::uint64_t most_doublings = 8;
  return work_step << std::min(unit / std::max<std::uint64_t>(1, plan.count / 3), most_doublings);
}

std::optional<Specimen> search_by_mutation(const Workshop& shop, std::uint64_t unit) {
  std::optional<Board> board = find_start(shop);
  if (!board) return std::nullopt;
  const Recipe& recipe = shop.plan.recipe;
  // Nobody knows how long a hard target takes, so every second unit tries twice as long, every fourth twice
  // that, and so on.
  const int doublings = std::min(std::countr_zero(unit / shop.plan.lanes.size() + 1), 6);
  Stamina stamina{.work = work_step, .patience = 2 * work_step << doublings};
  if (recipe.objective == Objective::length) {
    lengthen(shop, *board, recipe.length.high.value_or(INT32_MAX), objective_work(shop.plan, unit));
    stamina.work /= 4;
  } else if (recipe.length.low) {
    lengthen(shop, *board, *recipe.length.low, stamina.patience);
  }
  if (recipe.objective == Objective::difficulty) stamina.work = objective_work(shop.plan, unit);
  std::optional<Specimen> best = climb(shop, *board, stamina);
  // A designer's own terrain is left as it was drawn.
  if (best && recipe.polish && !shop.brief.start_is_level) groom(shop, *best);
  return best;
}

std::vector<Specimen> search_at_random(const Workshop& shop) {
  const Recipe& recipe = shop.plan.recipe;
  const std::size_t most = recipe.objective ? SIZE_MAX : std::min<std::size_t>(shop.plan.count, 16);
  std::vector<Specimen> found;
  Specimen drawn;
  while (found.size() < most && shop.meter.work() < work_step && shop.meter.take_candidate()) {
    if (!shop.designer.draw(shop.brief, shop.random, drawn.board)) {
      shop.meter.reject(Reason::malformed);
      continue;
    }
    shop.meter.charge(drawn.board.tiles.size() / 4);
    const std::optional<int> length = shop.judge.length_of(drawn.board);
    const bool is_outdone =
        recipe.objective == Objective::length && !found.empty() && length <= found[0].score.length;
    if (length && (is_outdone || !recipe.length.contains(*length))) {
      shop.meter.reject(Reason::length);
    } else if (!length || !shop.judge.score(drawn)) {
      shop.meter.reject(shop.judge.failure());
    } else if (!recipe.objective || found.empty() || drawn.fitness > found[0].fitness) {
      if (!drawn.fault) shop.judge.examine(drawn);
      if (drawn.fault) shop.meter.reject(*drawn.fault);
      if (!drawn.fault && recipe.objective) found.clear();
      if (!drawn.fault) found.push_back(drawn);
    }
  }
  return found;
}

Find rate_find(const Workshop& shop, Board board, std::uint64_t stream) {
  const Recipe& recipe = shop.plan.recipe;
  Rating rating = shop.rater.rate(shop.game(), board, shop.plan.budget, recipe.model);
  Find find{.portrait = Portrait(board, rating.answer.moves)};
  // Boards of one template are bound to look alike, so only their solutions are compared.
  if (recipe.sketch) find.portrait.layouts = {};
  find.rated = {level_id(shop.game(), board),
                {.game = recipe.game,
                 .board = std::move(board),
                 .source = fmt::format("{} seed {} unit {}", name_of(recipe.method), recipe.seed, stream)},
                std::move(rating)};
  return find;
}

}  // namespace

Harvest run_unit(const Plan& plan, std::uint64_t unit, Rater& rater, const Limits& limits) {
  const Recipe& recipe = plan.recipe;
  const std::uint64_t stream = unit * recipe.share.of + (recipe.share.index - 1);
  Random random(recipe.seed, stream);
  Meter meter(limits);
  const Brief& brief = random.pick(plan.briefs);
  Judge judge(plan, plan.lanes[plan.lane_of(unit)], brief, rater, meter, random);
  const Workshop shop{plan, brief, plan.game().designer(), random, rater, meter, judge};

  std::vector<Specimen> found;
  if (recipe.method == Method::random) {
    found = search_at_random(shop);
  } else if (std::optional<Specimen> best = search_by_mutation(shop, unit)) {
    found.push_back(std::move(*best));
  }
  Harvest harvest;
  for (Specimen& specimen : found) {
    if (meter.is_abandoned() || plan.budget.stopped()) break;
    if (recipe.polish && !tighten(shop, specimen)) {
      meter.reject(Reason::padded);
    } else if (brief.start == specimen.board) {
      meter.reject(Reason::duplicate);
    } else {
      Find find = rate_find(shop, std::move(specimen.board), stream);
      // A search that was stopped has not finished the polishing or the rating.
      if (!plan.budget.stopped()) harvest.finds.push_back(std::move(find));
    }
  }
  harvest.spent = meter.spent();
  return harvest;
}

}  // namespace levelsmith::generation
