#pragma once

#include <cstdint>
#include <vector>

#include "engine/rating/level_analysis.hpp"

// These take a level whose graph the walker has just walked.
namespace levelsmith {

/// Gives each state the one before it on the likeliest way there, and returns the state from which the
/// likeliest win is made. With `stops_at_the_win`, states that are less likely than that are left out.
std::uint32_t find_likeliest_ways(const LevelAnalysis& level, std::vector<std::uint32_t>& parents,
                                  bool stops_at_the_win);

/// Whether another move that is not plainly lost looks better.
bool looks_like_a_step_back(const LevelAnalysis& level, std::uint32_t from, std::uint32_t to);

/// Along the likeliest win; a run of them counts once, as it takes one insight.
int count_counter_moves(const LevelAnalysis& level);

}  // namespace levelsmith
