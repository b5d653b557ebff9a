#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/rating/tally.hpp"

namespace levelsmith {

template <class Key>
using LevelCounts = std::map<Key, std::uint64_t>;

/// The difficulty histogram's bins. Each holds its lower end, and the last holds 100 too.
inline constexpr int difficulty_bin_width = 5;
inline constexpr int difficulty_bins = 100 / difficulty_bin_width;

/// What a database holds of one game.
struct GameSummary {
  const Game* game = nullptr;
  std::uint64_t levels = 0;
  /// Levels whose exploration the budget cut short.
  std::uint64_t inexact = 0;
  LevelCounts<Status> statuses;
  std::array<std::uint64_t, all_bands.size()> bands{};
  LevelCounts<double> difficulties;
  LevelCounts<int> lengths;
  /// By rows and columns.
  LevelCounts<std::pair<int, int>> sizes;
  LevelCounts<std::string> tags;
  LevelCounts<std::string> rating_versions;
  /// By length and difficulty bin.
  LevelCounts<std::pair<int, int>> coverage;

  void add(const Tally& tally);
};

int difficulty_bin(double difficulty);

struct Spread {
  double min = 0;
  /// The lower of the middle two, when there are two.
  double median = 0;
  double mean = 0;
  double max = 0;
};

/// The counts must not be empty.
template <class Key>
Spread spread_of(const LevelCounts<Key>& counts) {
  Spread spread{.min = static_cast<double>(counts.begin()->first),
                .max = static_cast<double>(counts.rbegin()->first)};
  std::uint64_t total = 0;
  for (const auto& entry : counts) total += entry.second;
  std::uint64_t passed = 0;
  for (const auto& [value, levels] : counts) {
    if (2 * passed < total) spread.median = value;
    passed += levels;
    spread.mean += value * static_cast<double>(levels) / static_cast<double>(total);
  }
  return spread;
}

/// Tables, histograms and the coverage plot.
std::string summary_text(const GameSummary& summary);
/// One JSON record and its newline.
std::string summary_line(const GameSummary& summary);

}  // namespace levelsmith
