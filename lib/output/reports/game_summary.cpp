#include "output/reports/game_summary.hpp"

#include <algorithm>

namespace levelsmith {

int difficulty_bin(double difficulty) {
  return static_cast<int>(std::clamp(difficulty / difficulty_bin_width, 0.0, difficulty_bins - 1.0));
}

void GameSummary::add(const Tally& tally) {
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

}  // namespace levelsmith
