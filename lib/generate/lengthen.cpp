#include "generate/lengthen.hpp"

#include <bit>

namespace levelsmith::generation {
namespace {

/// Close to exponential, halving with each unit, without the maths library's rounding.
double draw_leniency(Random& random) {
  const int halvings = std::countl_zero(random.next());
  return halvings + random.fraction();
}

}  // namespace

int lengthen(const Workshop& shop, Board& board, int enough, std::uint64_t work) {
  const double first_heat = shop.designer.annealing_heat();
  const double last_heat = first_heat * 0.38;
  Board current = board;
  Board child;
  int length = shop.judge.length_of(board).value_or(0);
  int best = length;
  const std::uint64_t start = shop.meter.work();
  while (best < enough && shop.meter.work() - start < work && shop.meter.take_candidate()) {
    if (!shop.mutate(current, child)) continue;
    const std::optional<int> found = shop.judge.stretched_length_of(child);
    shop.meter.reject(found ? Reason::length : shop.judge.failure());
    if (!found) continue;
    const double done = static_cast<double>(shop.meter.work() - start) / static_cast<double>(work);
    const double heat = (first_heat + (last_heat - first_heat) * done) * (length + 10);
    if (*found < length && length - *found > heat * draw_leniency(shop.random)) continue;
    length = *found;
    std::swap(current, child);
    if (length <= best) continue;
    best = length;
    board = current;
  }
  return best;
}

}  // namespace levelsmith::generation
