#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "games/puzzlescript/fast/cell_set.hpp"
#include "games/puzzlescript/fast/level_rules.hpp"

namespace levelsmith::puzzlescript {

/// Where things can be in a level. Every set may be too large, and none too small.
struct Reach {
  /// By slot and value: between turns, and at any time.
  std::vector<std::vector<CellSet>> at_rest;
  std::vector<std::vector<CellSet>> ever;
  /// By layer, the objects that may have a movement.
  std::vector<Values> movers;
  /// By `Way`, the cells that have a neighbour there.
  std::array<CellSet, way_count> inner;
  /// For each rule that can match, where each run of cells between its ellipses can start, pattern by
  /// pattern.
  std::unordered_map<const LevelRule*, std::vector<CellSet>> starts;
};

/// Plays turns on sets of cells in place of positions, until the sets stop growing.
Reach find_reach(const LevelRules& rules, const Position& start);

using Runs = boost::container::small_vector<std::span<const RuleCell>, 4>;

/// A rule's runs of cells, in the order of `Reach::starts`.
Runs runs_of(const Rule& rule);

}  // namespace levelsmith::puzzlescript
