// Other boards, from `tweak` and from `generate --template`. Each is sent with its merit as it is found.
#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "engine/design/edit/edit_search.hpp"
#include "engine/design/generate/generator.hpp"
#include "web/server/level_json.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

constexpr std::size_t most_suggestions = 6;

std::vector<bool> locked_cells(const Json& request, Size size) {
  std::vector<bool> locked(size.area());
  for (const std::size_t cell : request.at("locked")) locked.at(cell) = true;
  return locked;
}

Json suggestion_json(const Level& level, int length, double difficulty, tweak::TweakGoal::Merit merit) {
  return {{"suggestion",
           {{"id", level_id(*level.game, level.board)},
            {"picture", picture_json(*level.game, level.board)},
            {"length", length},
            {"difficulty", difficulty},
            {"band", name_of(band_of(difficulty))},
            {"merit", {merit.first, merit.second}}}}};
}

/// A piece that is partly locked stays whole.
BoardTemplate template_of(const Level& level, std::vector<bool> locked) {
  Board board = level.board;
  const auto is_locked = [&](Cell cell) -> bool { return locked[board.size.index(cell)]; };
  std::erase_if(board.pieces,
                [&](const Piece& piece) { return std::ranges::none_of(piece.cells, is_locked); });
  for (const Piece& piece : board.pieces) {
    for (const Cell cell : piece.cells) locked[board.size.index(cell)] = true;
  }
  for (std::size_t index = 0; index < locked.size(); ++index) {
    if (!locked[index]) board.tiles[index] = level.game->about().empty_tile();
  }
  return {level.game, std::move(board), std::move(locked)};
}

}  // namespace

Json route::tweak(const Call& call) {
  using enum tweak::Goal;
  constexpr std::uint64_t most_states = 300'000;
  const std::map<std::string, tweak::Goal> goals{
      {"harder", harder}, {"easier", easier}, {"solvable", solvable}, {"no-shortcut", no_shortcut}};
  const Level level = playable_level_from(call.request.at("level"), call.workbench.catalog);
  tweak::Request request{.goal = goals.at(call.text("goal")),
                         .most_cells = call.request.value("pairs", false) ? 2 : 1,
                         .most_suggestions = 0,
                         .budget = call.budget,
                         .model = call.workbench.model};
  request.budget.max_states = std::min(request.budget.max_states, most_states);
  request.on_progress = [&, shown = std::uint64_t{0}](std::uint64_t tried, std::uint64_t planned) mutable {
    const std::uint64_t percent = 100 * tried / planned;
    if (std::exchange(shown, percent) != percent) call.send({{"tried", tried}, {"planned", planned}});
  };
  std::multiset<tweak::TweakGoal::Merit> best;
  request.on_helpful = [&](const Board& board, const tweak::Trial& trial, tweak::TweakGoal::Merit merit) {
    if (best.size() == most_suggestions && merit <= *best.begin()) return;
    best.insert(merit);
    if (best.size() > most_suggestions) best.erase(best.begin());
    call.send(suggestion_json({level.game, board}, trial.length, trial.difficulty, merit));
  };
  const tweak::Advice advice =
      find_edits(level, FreeCells(level.board.size, locked_cells(call.request, level.board.size)), request);
  return {{"objection", advice.objection ? advice.objection->reason : ""},
          {"tried", advice.tried},
          {"helpful", advice.helpful},
          {"fallsShort", advice.falls_short},
          {"stopped", call.budget.stopped()}};
}

Json route::fill(const Call& call) {
  const Level level = level_from(call.request.at("level"), call.workbench.catalog);
  generation::Recipe recipe;
  recipe.game = level.game;
  recipe.board_template = template_of(level, locked_cells(call.request, level.board.size));
  const double low =
      band_width * std::clamp(call.request.value("band", 0), 0, static_cast<int>(all_bands.size()) - 1);
  recipe.bands = {{band_of(low)}};
  recipe.count = most_suggestions;
  recipe.seed = call.request.value("seed", 1U);
  recipe.time = std::chrono::seconds(20);
  recipe.max_memory = call.budget.max_memory;
  recipe.model = call.workbench.model;
  std::size_t found = 0;
  const auto deliver = [&](const generation::Delivery& delivery) {
    for (const RatedLevel& made : delivery.added) {
      const double difficulty = made.rating.difficulty.value_or(0);
      call.send(suggestion_json(made.level, made.rating.answer.length, difficulty, {difficulty, 0}));
      call.send({{"tried", ++found}, {"planned", most_suggestions}});
    }
  };
  generation::generate(generation::make_plan(std::move(recipe), call.budget.stop), {}, {.deliver = deliver},
                       call.budget.stop);
  return {{"helpful", found}, {"stopped", call.budget.stopped()}};
}

}  // namespace levelsmith::web
