#include "engine/rating/formula_1/formula_1.hpp"

#include <algorithm>
#include <cmath>

#include "engine/rating/logarithm.hpp"

namespace levelsmith::formula_1 {

namespace {

/// The wasted tries that count: a route that is easy to find is found before a hard one is worked through.
double effort_of(const Evidence& evidence) {
  // Whoever needs b bits of luck tries about 2^b lines, and stays longer with each as they grow. Between
  // whole bits a straight line serves.
  constexpr double beyond_any_graph = 40;
  double whole_bits = 0;
  const double part = std::modf(std::min(evidence.bits, beyond_any_graph), &whole_bits);
  const double lines = std::ldexp(1 + part, static_cast<int>(whole_bits));
  return std::min(evidence.wasted_tries, 4 * (lines * lines - 1));
}

}  // namespace

PerFactor factors_of(const Evidence& evidence, int length, int walk) {
  // From 0 toward 1, passing a half at `half`.
  const auto levelling = [](double value, double half) { return value / (value + half); };

  // However long, the plain walk counts for fewer moves than this.
  constexpr double most_walk = 12;
  const int detour = std::max(0, length - walk);
  const double moves = detour + most_walk * levelling(length - detour, most_walk);
  const double choices = moves * portable_log2(std::max(evidence.branching, 1.1));

  PerFactor sizes;
  sizes[Factor::length] = 10 * levelling(choices, 30);
  sizes[Factor::effort] = portable_log2(1 + effort_of(evidence) / 4);
  sizes[Factor::decisions] = evidence.size_of(evidence.bits);
  sizes[Factor::counter_moves] = evidence.size_of(evidence.counter_moves);
  sizes[Factor::traps] = evidence.size_of(evidence.traps);
  sizes[Factor::switches] = 6 * levelling(evidence.switches, 12);
  return sizes;
}

double difficulty_of_points(double points) {
  constexpr double knee = 70;
  constexpr double room = 100 - knee;
  const double excess = points - knee;
  return excess <= 0 ? points : knee + room * excess / (excess + room);
}

}  // namespace levelsmith::formula_1
