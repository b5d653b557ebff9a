// Times scoring and rating against exploring the state graph alone, over batches of generated levels.
//
//   rating_cost LEVELS...   files that `levelsmith query --format level` wrote
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <exception>
#include <functional>
#include <vector>

#include "cli/options/level_input.hpp"
#include "engine/rating/rater.hpp"
#include "support/games.hpp"

namespace levelsmith {
namespace {

/// The least processor time, in seconds, that each job takes for all of the levels. The jobs take turns, so
/// that a busy spell of the machine falls on all alike.
std::vector<double> least_times(const std::vector<Level>& levels,
                                const std::vector<std::function<void(const Level&)>>& jobs) {
  constexpr int rounds = 15;
  std::vector<double> least(jobs.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const std::clock_t start = std::clock();
      for (const Level& level : levels) jobs[job](level);
      least[job] = std::min(least[job], static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
  }
  return least;
}

void print_times(std::string_view label, std::size_t levels, const std::vector<double>& times) {
  fmt::print("{:18} {:6} {:8.1f} us {:7.2f}x {:7.2f}x {:7.2f}x\n", label, levels,
             1e6 * times[0] / static_cast<double>(levels), times[1] / times[0], times[2] / times[0],
             times[3] / times[0]);
}

/// Adds the batch to the totals.
void time_batch(const std::string& file, std::size_t& total_levels, std::vector<double>& total_times) {
  std::vector<Level> levels;
  cli::LevelInput input(shared_catalog(), {file});
  while (std::optional<Entry> entry = input.next()) {
    if (entry->playable) levels.push_back(std::move(entry->level));
  }
  if (levels.empty()) throw std::runtime_error(file + " holds no level");
  const Budget budget;
  Solver solver;
  Rater rater;
  const std::vector<double> times =
      least_times(levels, {[&](const Level& level) { solver.explore(*level.game, level.board, budget); },
                           [&](const Level& level) { solver.measure(*level.game, level.board, budget); },
                           [&](const Level& level) { rater.score(*level.game, level.board, budget); },
                           [&](const Level& level) { rater.rate(*level.game, level.board, budget); }});
  print_times(levels.front().game->name(), levels.size(), times);
  total_levels += levels.size();
  total_times.resize(times.size());
  std::ranges::transform(times, total_times, total_times.begin(), std::plus{});
}

}  // namespace
}  // namespace levelsmith

int main(int argc, char** argv) try {
  fmt::print("{:18} {:>6} {:>11} {:>8} {:>8} {:>8}\n", "game", "levels", "explore", "+counts", "+score",
             "+tags");
  std::size_t levels = 0;
  std::vector<double> times;
  for (int i = 1; i < argc; ++i) levelsmith::time_batch(argv[i], levels, times);
  if (argc > 2) levelsmith::print_times("together", levels, times);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
