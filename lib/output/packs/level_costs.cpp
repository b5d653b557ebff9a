#include "output/packs/level_costs.hpp"

#include <algorithm>
#include <array>

#include "engine/game/designer.hpp"
#include "output/packs/lessons.hpp"

namespace levelsmith {

double dullness_cost(const RatedLevel& level) {
  constexpr double most = 2.5;
  constexpr int harmless_walk = 6;
  constexpr double least_moves_per_point = 0.3;
  const Answer& answer = level.rating.answer;
  int walk = 0;
  int longest = harmless_walk;
  for (const Events events : level.level.game->events(level.level.board, answer.moves)) {
    walk = events == 0 ? walk + 1 : 0;
    longest = std::max(longest, walk);
  }
  const double lacking = std::max(0.0, least_moves_per_point * difficulty_of(level) - answer.best_length());
  return most * std::min(1.0, (longest - harmless_walk + lacking) / harmless_walk);
}

double harshness_cost(const RatedLevel& lesson) {
  constexpr double most = 6;
  return most * lesson.rating.metrics.dead_share();
}

double clutter_cost(const RatedLevel& level) {
  constexpr double per_point = 0.04;
  constexpr double usual_area = 200;
  const Board& board = level.level.board;
  return per_point * level.level.game->designer().clutter(board) *
         std::min(1.0, usual_area / board.size.area());
}

void NeighbouringIdeas::add_before(const RatedLevel& level) {
  before_.insert(before_.begin(), ideas_in(*level.level.game, level.rating.tags));
  before_.resize(std::min(before_.size(), longest_run));
}

void NeighbouringIdeas::add_after(const RatedLevel& level) {
  after_.push_back(ideas_in(*level.level.game, level.rating.tags));
}

template <class IsAlike>
std::size_t NeighbouringIdeas::run_of(const IsAlike& is_alike) const {
  const auto on = [&](const std::vector<Ideas>& side) {
    return std::ranges::find_if_not(side, is_alike) - side.begin();
  };
  return std::min<std::size_t>(1 + on(before_) + on(after_), longest_run + 1);
}

std::vector<std::size_t> NeighbouringIdeas::runs_with(const RatedLevel& level) const {
  const Ideas ideas = ideas_in(*level.level.game, level.rating.tags);
  std::vector<std::size_t> runs{run_of([&](const Ideas& other) { return other == ideas; })};
  for (const std::string& idea : ideas) {
    if (std::ranges::count(own_tags_, idea) == 0)
      runs.push_back(run_of([&](const Ideas& other) { return std::ranges::count(other, idea) > 0; }));
  }
  return runs;
}

double NeighbouringIdeas::repetition_cost(const RatedLevel& level) const {
  // By the length of the run.
  constexpr std::array<double, longest_run + 2> of_all{0, 0, 0.3, 1.5, 13};
  constexpr std::array<double, longest_run + 2> of_one{0, 0, 0, 0.7, 3};
  const std::vector<std::size_t> runs = runs_with(level);
  double cost = of_all[runs.front()];
  for (const std::size_t run : std::span(runs).subspan(1)) cost += of_one[run];
  return cost;
}

bool NeighbouringIdeas::makes_long_run(const RatedLevel& level) const {
  return std::ranges::max(runs_with(level)) > longest_run;
}

std::optional<std::size_t> find_long_run(std::span<const RatedLevel> levels, std::size_t first) {
  for (std::size_t last = std::max(first, longest_run); last < levels.size(); ++last) {
    const auto ideas = [](const RatedLevel& level) { return ideas_in(*level.level.game, level.rating.tags); };
    const auto is_alike = [&](const RatedLevel& level) { return ideas(level) == ideas(levels[last]); };
    if (std::ranges::all_of(levels.subspan(last - longest_run, longest_run), is_alike)) return last;
  }
  return std::nullopt;
}

}  // namespace levelsmith
