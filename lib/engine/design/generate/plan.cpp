#include "engine/design/generate/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/game/designer.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::generation {
namespace {

/// A generous bound on what exploring and rating take.
constexpr std::uint64_t bytes_per_state = 512;

Range<double> span_of(Band band, const Range<double>& within) {
  // Difficulties have one decimal, so this is the last of a band but the top one.
  const double low = band_width * static_cast<int>(band);
  const double high = band == all_bands.back() ? 100 : low + band_width - 0.05;
  const Range<double> span{std::max(low, within.low.value_or(low)),
                           std::min(high, within.high.value_or(high))};
  if (span.low > span.high)
    throw InputError(fmt::format("--difficulty leaves nothing of the {} band", name_of(band)));
  return span;
}

void plan_lanes(Plan& plan) {
  const Recipe& recipe = plan.recipe;
  const auto quotas =
      std::ranges::count_if(recipe.bands, [](const Quota& quota) { return quota.count.has_value(); });
  if (quotas > 0 && quotas < std::ssize(recipe.bands))
    throw InputError("--band needs a count for every band, or none");
  if (quotas > 0 && recipe.objective)
    throw InputError("--objective keeps the best levels, so --band takes no counts");
  const std::uint64_t usual = recipe.objective ? Recipe::usual_best_count : Recipe::usual_count;
  plan.count = quotas > 0 ? 0 : recipe.share.part_of(recipe.count.value_or(usual));
  std::uint64_t total = 0;
  for (const Quota& quota : recipe.bands) {
    if (std::ranges::count(recipe.bands, quota.band, &Quota::band) > 1) {
      throw InputError(fmt::format("--band names {} twice", name_of(quota.band)));
    }
    const std::uint64_t most = quota.count ? recipe.share.part_of(*quota.count) : plan.count;
    plan.lanes.push_back({span_of(quota.band, recipe.difficulty), most});
    plan.count += quota.count ? most : 0;
    total += quota.count.value_or(0);
  }
  if (quotas > 0 && recipe.count.value_or(total) != total) {
    throw InputError(fmt::format("--band asks for {} levels, but --count for {}", total, *recipe.count));
  }
  if (plan.lanes.empty()) plan.lanes.push_back({recipe.difficulty, plan.count});
}

BoardSpec spec_for(const Recipe& recipe, const Board* level) {
  const Board* start = level != nullptr        ? level
                       : recipe.board_template ? &recipe.board_template->board
                                               : nullptr;
  const Size size = start != nullptr ? start->size : recipe.size.value_or(recipe.game->about().usual_size);
  const Size wanted = recipe.board_template && recipe.board_template->board.size != size
                          ? recipe.board_template->board.size
                          : recipe.size.value_or(size);
  if (wanted != size) {
    throw InputError(fmt::format("the board to start from is {}x{}, not {}x{}", size.rows, size.cols,
                                 wanted.rows, wanted.cols));
  }
  BoardSpec spec{
      FreeCells(size, recipe.board_template ? recipe.board_template->locked : std::vector<bool>{})};
  spec.hazards = recipe.hazards;
  const std::vector<CountOption>& options = recipe.game->about().counts;
  spec.counts.resize(options.size());
  for (const auto& [name, range] : recipe.counts) {
    const auto option = std::ranges::find(options, name, &CountOption::name);
    if (option != options.end()) {
      spec.counts[option - options.begin()] = range;
    } else if (range.low > 0) {
      throw InputError(fmt::format("--{} does not apply to this game", name));
    }
  }
  if (start != nullptr) spec.start = *start;
  spec.start_is_level = level != nullptr;
  return spec;
}

void check_bounds(const Recipe& recipe, const UpperBounds& bounds, Size size) {
  if (recipe.length.high == 0) throw InputError("--length cannot be 0: every level takes a move");
  if (bounds.length && recipe.length.low > bounds.length) {
    throw InputError(fmt::format("--length cannot be met: no {}x{} level takes more than {} moves", size.rows,
                                 size.cols, *bounds.length));
  }
  if (recipe.branching.low > bounds.branching) {
    throw InputError(
        fmt::format("--branching cannot be met: no state has more than {} moves", bounds.branching));
  }
}

void plan_specs(Plan& plan) {
  const Recipe& recipe = plan.recipe;
  Purpose purpose{.expert = std::ranges::any_of(plan.lanes, [](const Lane& lane) {
                    return band_of(lane.difficulty.low.value_or(0)) == Band::expert;
                  })};
  for (const std::string& tag : recipe.tags) {
    if (std::ranges::count(tags_of({&recipe.game, 1}), tag) == 0) {
      throw InputError(fmt::format("no {} level can have the tag {}", plan.game().name(), tag));
    }
    purpose.tags.emplace_back(tag);
  }
  for (const Board& level : recipe.levels) plan.specs.push_back(spec_for(recipe, &level));
  if (plan.specs.empty()) plan.specs.push_back(spec_for(recipe, nullptr));
  const Designer& designer = plan.game().designer();
  for (BoardSpec& spec : plan.specs) {
    check_bounds(recipe, designer.complete(spec, purpose), spec.size());
    if (spec.start_is_level && !designer.fits(spec, *spec.start)) {
      throw InputError(
          "a level given to --from is not at rest, or lacks the pieces that the options ask for");
    }
  }
}

/// Levels to vary raise the usual limit, so that they and their like are within it.
void plan_budget(Plan& plan) {
  constexpr std::uint64_t most_to_vary = 500'000;
  const Recipe& recipe = plan.recipe;
  std::uint64_t states = recipe.max_states.value_or(Recipe::usual_max_states);
  Solver solver;
  for (const Board& level : recipe.levels) {
    const Budget budget{.max_states = recipe.max_states.value_or(most_to_vary),
                        .max_memory = recipe.max_memory};
    const Metrics metrics = solver.measure(plan.game(), level, budget);
    if (!metrics.exact) {
      throw InputError(fmt::format(
          "a level given to --from has over {} states; raise --max-states to vary it", metrics.states));
    }
    if (!recipe.max_states) states = std::max(states, 2 * metrics.states);
  }
  states =
      std::clamp<std::uint64_t>(recipe.max_memory / bytes_per_state, 1, std::max<std::uint64_t>(1, states));
  if (std::cmp_greater(recipe.length.low.value_or(0), states)) {
    throw InputError(
        fmt::format("--length cannot be met by a level of at most {} states (--max-states)", states));
  }
  // Small searches have fixed costs too.
  plan.budget = {.max_states = states, .max_memory = std::max<std::uint64_t>(states, 4096) * bytes_per_state};
  plan.most_workers = std::max<std::uint64_t>(1, recipe.max_memory / plan.budget.max_memory);
}

}  // namespace

Plan make_plan(Recipe recipe) {
  if (recipe.method == Method::random && !recipe.levels.empty()) {
    throw InputError("--from varies levels, which --method random does not do");
  }
  Plan plan{.time = recipe.time};
  if (recipe.candidates) plan.candidates = recipe.share.part_of(*recipe.candidates);
  if (recipe.objective && !recipe.time && !recipe.candidates) plan.time = Recipe::usual_objective_time;
  plan.recipe = std::move(recipe);
  plan_lanes(plan);
  plan_specs(plan);
  plan_budget(plan);
  return plan;
}

}  // namespace levelsmith::generation
