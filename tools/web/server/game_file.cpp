#include "web/server/game_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "engine/search/any_win.hpp"
#include "formats/read/reader.hpp"
#include "formats/save/edited_file.hpp"
#include "output/packs/web_scene.hpp"
#include "web/server/palette.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

/// Without those from files, of which one might have the name of this file's and stand in for it.
std::vector<const Game*> games_of_the_program(Games games) {
  std::vector<const Game*> own;
  std::ranges::copy_if(games, std::back_inserter(own),
                       [](const Game* game) { return game->about().source.empty(); });
  return own;
}

std::vector<Entry> levels_of_edition(const Edition& edition) {
  return EditedFile(edition.workbench.file, edition.text, edition.workbench.catalog).levels();
}

/// Equal for boards that show the same objects, whatever the rules.
std::string layout_of_entry(const Entry& entry) {
  if (entry.level.game == nullptr) return {};
  Json board = player_board(*entry.level.game, entry.level.board);
  std::sort(board["pieces"].begin(), board["pieces"].end());
  return Json{board["rows"], board["cols"], board["pieces"]}.dump();
}

Json verdict_of_entry(const Entry& entry, Budget budget) {
  constexpr std::uint64_t most_states = 1'000'000;
  budget.max_states = std::min(budget.max_states, most_states);
  Solver solver;
  const Level& level = entry.level;
  const Answer answer = entry.playable ? best_answer(solver, *level.game, level.board, budget.started(),
                                                     Want::length, given_win(level))
                                       : Answer{.status = Status::invalid};
  return {{"status", name_of(answer.status)}, {"length", answer.length}};
}

}  // namespace

Edition::Edition(const Workbench& base, std::string file_text)
    : text(std::move(file_text)),
      catalog(games_of_the_program(base.catalog.games()), base.catalog.source_formats()),
      workbench{catalog, base.file,   base.database, {},           {},
                nullptr, base.budget, base.model,    base.threads, base.start_place} {
  const std::size_t known = catalog.games().size();
  const std::optional<Entry> first = LevelReader(bytes_of(text), base.file, catalog, base.game).next();
  if (catalog.games().size() > known) {
    workbench.game = game = catalog.games().back();
    stamp = std::to_string(std::hash<std::string>()(describe_game(*game).dump() + game->module_data()));
  } else if (first && first->is_file_fault && first->diagnostics.front().code != "no-level") {
    const Diagnostic& fault = first->diagnostics.front();
    problem = fault.line > 0 ? fmt::format("line {}: {}", fault.line, fault.message) : fault.message;
  }
}

GameFile::GameFile(const Workbench& base) : base_(base) {
  refresh();
}

GameFile::State GameFile::refresh() {
  const std::lock_guard lock(mutex_);
  std::string text;
  try {
    if (!base_.file.empty()) text = base_.file_text();
  } catch (const std::runtime_error& error) {
    return {state_.now, state_.earlier, error.what()};
  }
  if (text == text_) return state_;
  text_ = text;
  auto edition = std::make_shared<const Edition>(base_, std::move(text));
  state_.problem = edition->problem;
  if (edition->game != nullptr) {
    if (state_.now && state_.now->game->name() != edition->game->name()) state_.earlier = state_.now;
    state_.now = std::move(edition);
  } else if (state_.now && state_.problem.empty()) {
    state_.problem = "it no longer holds a game";
  }
  return state_;
}

std::shared_ptr<const Edition> GameFile::edition() {
  if (const std::lock_guard lock(mutex_); !state_.now) return nullptr;
  return refresh().now;
}

Json route::watch_file(const Call& call) {
  const auto [now, earlier, problem] = call.game_file.refresh();
  return {{"game", now ? now->game->name() : ""},
          {"stamp", now ? now->stamp : ""},
          {"hasNewRules", earlier != nullptr},
          {"problem", problem}};
}

Json route::compare_rules(const Call& call) {
  const auto [now, earlier, problem] = call.game_file.refresh();
  if (!earlier) throw InputError("the rules have not changed");
  const std::vector<Entry> old_levels = levels_of_edition(*earlier);
  std::map<std::string, const Entry*> by_layout;
  for (const Entry& entry : old_levels) by_layout[layout_of_entry(entry)] = &entry;
  const std::vector<Entry> levels = levels_of_edition(*now);
  for (std::size_t index = 0; index < levels.size() && !call.budget.stopped(); ++index) {
    // A level that was edited along with the rules is taken for the one that stood in its place.
    const auto same = by_layout.find(layout_of_entry(levels[index]));
    const Entry* old = old_levels.size() == levels.size() ? &old_levels[index] : nullptr;
    if (same != by_layout.end()) old = same->second;
    if (old == nullptr) continue;
    const Json news{{"index", index},
                    {"before", verdict_of_entry(*old, call.budget)},
                    {"after", verdict_of_entry(levels[index], call.budget)}};
    if (!call.budget.stopped()) call.send(news);
  }
  return {{"stopped", call.budget.stopped()}};
}

}  // namespace levelsmith::web
