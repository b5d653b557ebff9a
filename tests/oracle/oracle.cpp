#include "oracle/oracle.hpp"

#include <stdexcept>
#include <unordered_map>

#include "oracle/naive_laser_maze.hpp"
#include "oracle/naive_snakebird.hpp"
#include "oracle/naive_sokoban.hpp"

namespace levelsmith::oracle {
namespace {

template <class Use>
auto with_naive_rules(const Game& game, const Board& board, const Use& use) {
  if (game.name() == "laser-maze") return use(NaiveLaserMaze{&board});
  if (game.name() == "sokoban") return use(NaiveSokoban{&board});
  if (!game.name().starts_with("snakebird")) throw std::logic_error("this game needs an oracle");
  return use(NaiveSnakebird(board, game.name() == "snakebird-classic"));
}

/// Breadth first. `on_move(from, to)` is told each safe move, with no `to` for a win, and says whether to go
/// on.
template <class Naive, class OnMove>
void walk_states(const Naive& rules, std::vector<int>& depths, const OnMove& on_move) {
  std::vector<typename Naive::State> states{rules.start()};
  std::unordered_map<std::string, std::size_t> numbers{{rules.key(states[0]), 0}};
  depths = {0};
  for (std::size_t from = 0; from < states.size(); ++from) {
    for (const int actor : rules.actors(states[from])) {
      for (const Direction direction : all_directions) {
        auto next = states[from];
        const Outcome outcome = rules.play(next, {actor, direction});
        if (outcome == Outcome::won && !on_move(from, std::nullopt)) return;
        if (outcome != Outcome::playing) continue;
        const auto [entry, is_new] = numbers.emplace(rules.key(next), states.size());
        if (is_new) {
          states.push_back(std::move(next));
          depths.push_back(depths[from] + 1);
        }
        if (!on_move(from, entry->second)) return;
      }
    }
  }
}

}  // namespace

std::optional<Truth> examine(const Game& game, const Board& board, std::size_t max_states) {
  Truth truth{.metrics = {.exact = true}};
  std::vector<int> depths;
  std::vector<double> routes{1};
  std::vector<std::vector<std::size_t>> sources(1);
  std::vector<std::size_t> winnable;
  with_naive_rules(game, board, [&](const auto& rules) {
    walk_states(rules, depths, [&](std::size_t from, std::optional<std::size_t> to) {
      ++truth.metrics.safe_moves;
      routes.resize(depths.size());
      sources.resize(depths.size());
      if (to) {
        sources[*to].push_back(from);
        if (depths[*to] == depths[from] + 1) routes[*to] += routes[from];
      } else {
        winnable.push_back(from);
        truth.length = truth.length.value_or(depths[from] + 1);
        if (truth.length == depths[from] + 1) truth.metrics.optimal_solutions += routes[from];
      }
      return depths.size() <= max_states;
    });
  });
  if (depths.size() > max_states) return std::nullopt;

  truth.metrics.states = truth.metrics.dead_states = depths.size();
  std::vector<bool> is_winnable(depths.size());
  while (!winnable.empty()) {
    const std::size_t state = winnable.back();
    winnable.pop_back();
    if (is_winnable[state]) continue;
    is_winnable[state] = true;
    --truth.metrics.dead_states;
    winnable.insert(winnable.end(), sources[state].begin(), sources[state].end());
  }
  return truth;
}

std::optional<int> shortest(const Game& game, const Board& board) {
  std::optional<int> length;
  std::vector<int> depths;
  with_naive_rules(game, board, [&](const auto& rules) {
    walk_states(rules, depths, [&](std::size_t from, std::optional<std::size_t> to) {
      if (!to) length = depths[from] + 1;
      return to.has_value();
    });
  });
  return length;
}

bool wins(const Game& game, const Board& board, const Moves& moves) {
  return with_naive_rules(game, board, [&](const auto& rules) {
    auto state = rules.start();
    Outcome outcome = Outcome::playing;
    for (const Move move : moves) {
      if (outcome != Outcome::playing) return false;
      outcome = rules.play(state, move);
    }
    return outcome == Outcome::won;
  });
}

}  // namespace levelsmith::oracle
