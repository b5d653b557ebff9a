#include "stats/summary.hpp"

#include <algorithm>

#include "games/registry.hpp"

namespace levelsmith::cli {

int difficulty_bin(double difficulty) {
  return static_cast<int>(std::clamp(difficulty / difficulty_bin_width, 0.0, difficulty_bins - 1.0));
}

void GameSummary::add(const db::Tally& tally) {
  levels += tally.levels;
  if (!tally.exact) inexact += tally.levels;
  statuses[tally.status] += tally.levels;
  sizes[{tally.size.rows, tally.size.cols}] += tally.levels;
  rating_versions[tally.rating_version] += tally.levels;
  for (const std::string& tag : tally.tags) tags[tag] += tally.levels;
  if (tally.length) lengths[*tally.length] += tally.levels;
  if (!tally.difficulty) return;
  difficulties[*tally.difficulty] += tally.levels;
  bands.at(static_cast<std::size_t>(band_of(*tally.difficulty))) += tally.levels;
  if (tally.length) coverage[{*tally.length, difficulty_bin(*tally.difficulty)}] += tally.levels;
}

std::vector<GameSummary> summarise(const db::Store& store, const db::Filter& filter) {
  std::vector<GameSummary> summaries;
  for (const Game* game : all_games()) summaries.push_back({.game = game});
  store.tally(filter, [&](const db::Tally& tally) {
    std::ranges::find(summaries, tally.game, &GameSummary::game)->add(tally);
  });
  std::erase_if(summaries, [](const GameSummary& summary) { return summary.levels == 0; });
  return summaries;
}

}  // namespace levelsmith::cli
