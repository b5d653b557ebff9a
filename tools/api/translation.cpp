#include "translation.hpp"

#include <fmt/core.h>

#include <array>
#include <climits>
#include <filesystem>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/game_files.hpp"
#include "formats/write/diagnostic_text.hpp"
#include "formats/write/level_file.hpp"
#include "games/registry.hpp"

namespace levelsmith::translation {
namespace {

template <class T>
Range<T> checked_range(std::string_view name, const api::Range<T>& range, T most) {
  const T low = range.low.value_or(0);
  const T high = range.high.value_or(most);
  // Written so that a NaN fails.
  if (low >= 0 && low <= high && high <= most) return {range.low, range.high};
  throw InputError(fmt::format("{} must run upwards, within 0..{}", name, most));
}

Band band_named(const std::string& name) {
  if (const auto band = find_band(name)) return *band;
  throw InputError(fmt::format("'{}' is not a band", terminal_safe(name)));
}

}  // namespace

api::Level outward(const Level& level) {
  // Its text names only the rules, and will be read back in the catalog's own edition of them.
  const Level own = in_own_edition(level, catalog());
  if (own.game != catalog().find(own.game->name()))
    throw InputError("the level does not fit another file of the same rules, which was read before");
  api::Level shown{.text = level_text(own),
                   .id = level_id(*own.game, own.board),
                   .game = std::string(own.game->name()),
                   .name = own.name,
                   .source = own.source};
  const BoardText drawn = own.game->notation().write(own.board);
  for (int row = 0; row < drawn.size.rows; ++row) shown.board.emplace_back(drawn.row(row));
  return shown;
}

api::Answer outward(const Level& level, const Answer& answer) {
  if (answer.status == Status::unsolvable) return {.status = api::Status::unsolvable};
  const int least = answer.reached.lower_bound;
  if (!has_win(answer.status)) return {.status = api::Status::over_budget, .lower_bound = least};
  std::string solution = level.game->notation().write_moves(level.board, answer.moves);
  if (answer.status == Status::solved) return {api::Status::solved, answer.length, std::move(solution)};
  return {api::Status::solvable, 0, std::move(solution), least, answer.upper_bound};
}

api::Rating outward(const Level& level, const Rating& rating) {
  const Metrics& metrics = rating.metrics;
  return {.answer = outward(level, rating.answer),
          .difficulty = rating.difficulty,
          .band = std::string(rating.difficulty ? name_of(band_of(*rating.difficulty)) : ""),
          .tags = rating.tags,
          .states = metrics.states,
          .branching = metrics.branching(),
          .optimal_solutions = metrics.optimal_solutions,
          .dead_states = metrics.dead_states,
          .exact = metrics.exact};
}

api::RatedLevel outward(const RatedLevel& rated) {
  return {outward(rated.level), outward(rated.level, rated.rating)};
}

api::Step outward(const Game& game, const TracedMove& traced) {
  // In the order of the inner outcomes.
  constexpr std::array outcomes{api::Outcome::playing, api::Outcome::won, api::Outcome::lost,
                                api::Outcome::refused};
  return {outcomes.at(static_cast<int>(traced.step.outcome)),
          std::string(traced.step.reason),
          {traced.events.begin(), traced.events.end()},
          outward(Level{&game, traced.position})};
}

api::Validation outward(const Entry& entry, const Validation& validation, const Checks& checks) {
  api::Validation shown{.passed = validation.passes(checks)};
  if (entry.playable) shown.level = outward(entry.level);
  for (const Diagnostic& found : validation.findings)
    shown.findings.push_back(
        {std::string(name_of(found.severity)), found.code, found.message, found.line, found.column});
  return shown;
}

Catalog& catalog() {
  static Catalog shared = built_in_games();
  return shared;
}

const Game* game_named(std::string_view name) {
  const Game* game = catalog().find(name);
  if (game != nullptr || name.empty()) return game;
  if (std::error_code ignored; std::filesystem::is_regular_file(name, ignored))
    return &game_from_file(std::string(name), catalog());
  throw InputError(fmt::format("'{}' is not a game, or the file of one", terminal_safe(name)));
}

Budget inward(const api::Limits& limits) {
  if (limits.max_states == 0 || limits.max_memory == 0) throw InputError("a limit cannot be 0");
  if (limits.seconds && !(*limits.seconds > 0)) throw InputError("the time has to be more than 0");
  return Budget{.max_states = limits.max_states,
                .max_memory = limits.max_memory,
                .stop = limits.stop,
                .seconds = limits.seconds.value_or(Budget::forever)}
      .started();
}

generation::Recipe inward(const api::Recipe& recipe) {
  generation::Recipe inner{.game = game_named(recipe.game),
                           .length = checked_range("length", recipe.length, INT_MAX),
                           .difficulty = checked_range("difficulty", recipe.difficulty, 100.0),
                           .count = recipe.count,
                           .seed = recipe.seed};
  if (inner.game == nullptr) throw InputError("a recipe needs a game");
  if (recipe.count < 1) throw InputError("count must be at least 1");
  inner.floor_plan.floor = checked_range("floor", recipe.floor, INT_MAX);
  for (const WallSymmetry kind : {WallSymmetry::mirror, WallSymmetry::turn, WallSymmetry::any}) {
    if (recipe.symmetry == name_of(kind)) inner.floor_plan.symmetry = kind;
  }
  if (!recipe.symmetry.empty() && !inner.floor_plan.symmetry)
    throw InputError(fmt::format("symmetry must be mirror, turn or any, not '{}'", recipe.symmetry));
  if (recipe.rows == 0 && recipe.cols == 0) return inner;
  if (recipe.rows < 1 || recipe.cols < 1 || recipe.rows > INT_MAX / recipe.cols) {
    throw InputError(fmt::format("no board is {}x{}", recipe.rows, recipe.cols));
  }
  inner.size = Size{recipe.rows, recipe.cols};
  return inner;
}

db::Query inward(const api::Query& query) {
  db::Query inner{.filter = {.game = game_named(query.game),
                             .difficulty = checked_range("difficulty", query.difficulty, 100.0),
                             .length = checked_range("length", query.length, INT_MAX),
                             .branching = checked_range<double>("branching", query.branching, INT_MAX),
                             .tags = query.tags},
                  .limit = query.limit};
  for (const std::string& band : query.bands) inner.filter.bands.push_back(band_named(band));
  for (const std::string& tag : query.tags) {
    if (std::ranges::count(tags_of(catalog()), tag) == 0)
      throw InputError(fmt::format("'{}' is not a tag", terminal_safe(tag)));
  }
  for (const std::string& key : query.sort) inner.sort.push_back(db::parse_sort_key(key));
  return inner;
}

}  // namespace levelsmith::translation
