#include "engine/rating/formula_1/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "engine/rating/logarithm.hpp"
#include "engine/rating/formula_1/player.hpp"

namespace levelsmith::formula_1 {

double Evidence::effort() const {
  // Whoever needs b bits of luck tries about 2^b lines, and stays longer with each as they grow. Between
  // whole bits a straight line serves.
  constexpr double beyond_any_graph = 40;
  double whole_bits = 0;
  const double part = std::modf(std::min(bits, beyond_any_graph), &whole_bits);
  const double lines = std::ldexp(1 + part, static_cast<int>(whole_bits));
  return std::min(wasted_tries, 4 * (lines * lines - 1));
}

double Evidence::depth() const {
  // The narrower the level, the sooner a wrong turn shows.
  const double openness = std::clamp(2 * (branching - 1), 0.5, 1.5);
  const double most_bits = openness * std::sqrt(1 + wasted_tries);
  return bits > most_bits ? most_bits / bits : 1;
}

PerFactor Evidence::factors() const {
  // From 0 toward 1, passing a half at `half`.
  const auto levelling = [](double value, double half) { return value / (value + half); };
  // A square root that starts with a finite slope, so that one faint doubt makes no leap.
  const auto root = [](double value) { return std::sqrt(value + 0.5) - std::sqrt(0.5); };

  // However long, the plain walk counts for fewer moves than this.
  constexpr double most_walk = 12;
  const double moves = detour() + most_walk * levelling(length - detour(), most_walk);
  const double choices = moves * portable_log2(std::max(branching, 1.1));

  PerFactor sizes;
  sizes[Factor::length] = 10 * levelling(choices, 30);
  sizes[Factor::effort] = portable_log2(1 + effort() / 4);
  sizes[Factor::decisions] = root(depth() * bits);
  sizes[Factor::counter_moves] = root(depth() * counter_moves);
  sizes[Factor::traps] = root(depth() * traps);
  sizes[Factor::switches] = 6 * levelling(switches, 12);
  return sizes;
}

Evidence watch_player(const Game& game, LevelAnalysis& level) {
  if (!level.first_player) level.first_player = std::make_shared<Player>();
  Player& player = *level.first_player;
  player.size_up(*level.graph, level.analysis, *level.evaluator, game.about().look_ahead);
  const Player::Tally route = player.find_easiest_route();
  return {level.answer.reached.lower_bound, level.evaluator->walk(), level.metrics.branching(), route.bits() > 0 ? player.count_wasted_tries() : 0,
          route.bits(), 1.0 * route.counter_moves, 1.0 * route.traps, 1.0 * route.switches};
}

double difficulty_of_points(double points) {
  constexpr double knee = 70;
  constexpr double room = 100 - knee;
  const double excess = points - knee;
  return excess <= 0 ? points : knee + room * excess / (excess + room);
}

}  // namespace levelsmith::formula_1
