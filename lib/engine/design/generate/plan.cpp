#include "engine/design/generate/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/designer.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::generation {
namespace {

/// A generous bound on what exploring and rating take.
constexpr std::uint64_t bytes_per_state = 512;

template <class Tags>
bool contains(const Tags& tags, std::string_view tag) {
  return std::ranges::find(tags, tag) != tags.end();
}

Budget budget_of(std::uint64_t states) {
  // Small searches have fixed costs too.
  return {.max_states = states, .max_memory = std::max<std::uint64_t>(states, 4096) * bytes_per_state};
}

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

/// Length is quickest found with the fewest pieces, and is only a record for a given size.
bool seeks_great_length(const Recipe& recipe) {
  return recipe.objective == Objective::length || recipe.length.low > 40;
}

BoardSpec spec_for(const Recipe& recipe, const Board* level) {
  const Board* start = level != nullptr        ? level
                       : recipe.board_template ? &recipe.board_template->board
                                               : nullptr;
  const Size usual = recipe.lesson.empty() ? recipe.game->about().usual_size : Size{7, 7};
  const Size size = start != nullptr ? start->size : recipe.size.value_or(usual);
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
  spec.floor_plan = recipe.floor_plan;
  if (spec.floor_plan.is_asked() && !recipe.game->designer().takes_floor_plan()) {
    throw InputError(
        fmt::format("{} does not apply to this game", spec.floor_plan.symmetry ? "--symmetry" : "--floor"));
  }
  spec.is_size_unasked = !recipe.size && start == nullptr;
  spec.has_open_edges = recipe.has_open_edges.value_or(recipe.game->about().has_open_edges);
  spec.has_free_size = spec.has_open_edges && !recipe.size && start == nullptr && !seeks_great_length(recipe);
  const std::vector<CountOption>& options = recipe.game->about().counts;
  spec.counts.resize(options.size());
  for (const auto& [name, range] : recipe.counts) {
    const auto option = std::ranges::find(options, name, &CountOption::name);
    const std::vector<PieceType>& items = recipe.game->about().items;
    const auto item = std::ranges::find(items, name, &PieceType::noun);
    if (option != options.end()) {
      spec.counts[option - options.begin()] = range;
    } else if (!recipe.game->about().source.empty() && item != items.end()) {
      spec.item_counts.emplace_back(static_cast<int>(item - items.begin()), range);
    } else if (!recipe.game->about().source.empty() && (range.low || range.high)) {
      throw InputError(fmt::format("the game has no object '{}' to count", shortened(name, 40)));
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

/// A lesson is a short level for beginners that needs its one idea, and no other that is new.
void plan_lesson(Recipe& recipe, std::vector<std::string_view>& shunned) {
  constexpr int shortest_lesson = 5;
  const Declaration& about = recipe.game->about();
  const auto taught = std::ranges::find(about.mechanics, recipe.lesson, &Mechanic::tag);
  if (taught == about.mechanics.end())
    throw InputError(fmt::format("{} has no mechanic {} to teach", about.name, recipe.lesson));
  if (recipe.objective || !recipe.bands.empty())
    throw InputError("--teach makes levels for beginners, so it takes no --band or --objective");
  recipe.tags.push_back(recipe.lesson);
  for (const Mechanic& other : about.mechanics) {
    if (contains(recipe.tags, other.tag) || contains(recipe.known, other.tag) ||
        contains(taught->includes, other.tag))
      continue;
    if (other.in_lessons == Mechanic::InLessons::forbidden) recipe.without_tags.emplace_back(other.tag);
    if (other.in_lessons == Mechanic::InLessons::shunned) shunned.push_back(other.tag);
  }
  // A game from a file is also rated by its size, so that few of its levels are for beginners.
  recipe.bands = {{about.size_weight > 0 ? Band::easy : Band::beginner}};
  if (about.size_weight > 0) recipe.bands.insert(recipe.bands.begin(), {Band::beginner});
  const int longest =
      recipe.length.high.value_or(std::max(about.longest_lesson, recipe.length.low.value_or(0)));
  recipe.length = {recipe.length.low.value_or(std::min(shortest_lesson, longest)), longest};
}

void plan_tags(Plan& plan) {
  const Recipe& recipe = plan.recipe;
  for (const std::string& tag : recipe.tags) {
    if (!contains(tags_of({&recipe.game, 1}), tag))
      throw InputError(fmt::format("no {} level can have the tag {}", plan.game().name(), tag));
    if (contains(recipe.without_tags, tag))
      throw InputError(fmt::format("the tag {} is both asked for and left out", tag));
  }
  const bool is_free = recipe.tags.empty() && recipe.levels.empty() && !recipe.board_template &&
                       !recipe.objective && recipe.method == Method::mutate;
  for (const Mechanic& mechanic : plan.game().about().mechanics) {
    if (is_free && mechanic.in_lessons == Mechanic::InLessons::shunned &&
        !contains(recipe.without_tags, mechanic.tag))
      plan.themes.push_back(mechanic.tag);
  }
  if (!recipe.polish || recipe.objective == Objective::length) return;
  const auto is_left_out = [&](std::string_view tag) { return contains(recipe.without_tags, tag); };
  for (const Mechanic& mechanic : plan.game().about().mechanics) {
    if (mechanic.trial != nullptr && !is_left_out(mechanic.tag) &&
        std::ranges::none_of(mechanic.includes, is_left_out))
      plan.tools.push_back(&mechanic);
  }
}

bool study_game(Plan& plan, const std::atomic<bool>* stop) {
  using Seconds = std::chrono::duration<double>;
  const double start = clock_seconds();
  const Budget budget{.stop = stop, .seconds = plan.time ? Seconds(*plan.time).count() : Budget::forever};
  const bool is_done = plan.game().designer().study(budget.started());
  plan.time_spent = std::chrono::duration_cast<std::chrono::milliseconds>(Seconds(clock_seconds() - start));
  return is_done;
}

/// Returns the budget of states that the game finds right for them.
std::uint64_t plan_specs(Plan& plan) {
  Recipe& recipe = plan.recipe;
  for (const Board& level : recipe.levels) plan.specs.push_back(spec_for(recipe, &level));
  if (plan.specs.empty()) plan.specs.push_back(spec_for(recipe, nullptr));
  const Designer& designer = plan.game().designer();
  plan.asked_specs = plan.specs;
  std::uint64_t states = 0;
  for (BoardSpec& spec : plan.specs) {
    const UpperBounds bounds = designer.complete(spec, plan.purpose());
    check_bounds(recipe, bounds, spec.size());
    states = std::max(states, bounds.usual_states);
    const bool is_unasked = spec.is_size_unasked && recipe.bands.empty() && recipe.tags.empty() &&
                            !recipe.objective && !recipe.length.low && !recipe.length.high &&
                            !recipe.difficulty.low && !recipe.difficulty.high;
    if (is_unasked && bounds.usual_length) {
      recipe.length.low = bounds.usual_length;
      plan.has_usual_length = true;
    }
    if (spec.start_is_level && !designer.fits(spec, *spec.start)) {
      throw InputError(
          "a level given to --from is not at rest, or lacks the pieces that the options ask for");
    }
  }
  return states;
}

/// Levels to vary raise the usual limit, so that they and their like are within it.
void plan_budget(Plan& plan, std::uint64_t usual_states) {
  constexpr std::uint64_t most_to_vary = 500'000;
  const Recipe& recipe = plan.recipe;
  std::uint64_t states = recipe.max_states.value_or(usual_states);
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
  plan.budget = budget_of(states);
  plan.most_workers = std::max<std::uint64_t>(1, recipe.max_memory / plan.budget.max_memory);
}

}  // namespace

Purpose Plan::purpose() const {
  const auto is_expert = [](const Lane& lane) {
    return band_of(lane.difficulty.low.value_or(0)) == Band::expert;
  };
  return {.tags = {recipe.tags.begin(), recipe.tags.end()},
          .without_tags = {recipe.without_tags.begin(), recipe.without_tags.end()},
          .expert = std::ranges::any_of(lanes, is_expert),
          .is_lesson = !recipe.lesson.empty()};
}

std::pair<BoardSpec, Budget> Plan::draw_spec(double difficulty, const std::vector<std::string>& tags,
                                             Random& random) const {
  const auto index = static_cast<std::size_t>(random.below(static_cast<int>(specs.size())));
  if (seeks_great_length(recipe) && !specs[index].model) return {specs[index], budget};
  Purpose own = purpose();
  own.tags.assign(tags.begin(), tags.end());
  own.difficulty = difficulty;
  own.random = &random;
  std::pair<BoardSpec, Budget> drawn{asked_specs[index], budget};
  try {
    const std::uint64_t states = game().designer().complete(drawn.first, own).usual_states;
    if (!recipe.max_states && states > budget.max_states && states * bytes_per_state * 8 <= recipe.max_memory)
      drawn.second = budget_of(states);
    drawn.second.stop = budget.stop;
  } catch (const InputError&) {
    // What was drawn does not fit on the board.
    drawn.first = specs[index];
  }
  return drawn;
}

Plan make_plan(Recipe recipe, const std::atomic<bool>* stop) {
  if (recipe.method == Method::random && !recipe.levels.empty()) {
    throw InputError("--from varies levels, which --method random does not do");
  }
  std::vector<std::string_view> shunned;
  if (!recipe.lesson.empty()) plan_lesson(recipe, shunned);
  if (recipe.model.formula == 1 && (recipe.counter_moves.low || recipe.counter_moves.high))
    throw InputError("--counter-moves needs rating formula 2");
  if (recipe.lesson.empty() && !recipe.known.empty()) throw InputError("--known goes with --teach");
  Plan plan{.time = recipe.time};
  if (recipe.candidates) plan.candidates = recipe.share.part_of(*recipe.candidates);
  if (recipe.objective && !recipe.time && !recipe.candidates) plan.time = Recipe::usual_objective_time;
  plan.recipe = std::move(recipe);
  plan.shunned_tags = std::move(shunned);
  plan_lanes(plan);
  plan_tags(plan);
  if (study_game(plan, stop)) {
    plan_budget(plan, plan_specs(plan));
  } else {
    plan.specs = {spec_for(plan.recipe, nullptr)};
    plan.time = plan.time_spent = plan.time.value_or(std::chrono::milliseconds(0));
  }
  return plan;
}

}  // namespace levelsmith::generation
