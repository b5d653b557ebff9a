#include <bit>

#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {
namespace {

/// Close to exponential, halving with each unit, without the maths library's rounding.
double draw_leniency(Random& random) {
  const int halvings = std::countl_zero(random.next());
  return halvings + random.fraction();
}

}  // namespace

int lengthen(const UnitContext& context, Board& board, int enough, std::uint64_t work) {
  const double first_heat = context.designer.annealing_heat();
  const double last_heat = first_heat * 0.38;
  Board current = board;
  Board child;
  int length = context.fitness.length_of(board).value_or(0);
  int best = length;
  const std::uint64_t start = context.meter.work();
  while (best < enough && context.meter.work() - start < work && context.meter.take_candidate()) {
    if (!context.mutate(current, child)) continue;
    const std::optional<int> found = context.fitness.stretched_length_of(child);
    context.meter.reject(found ? Reason::length : context.fitness.failure());
    if (!found) continue;
    const double done = static_cast<double>(context.meter.work() - start) / static_cast<double>(work);
    const double heat = (first_heat + (last_heat - first_heat) * done) * (length + 10);
    if (*found < length && length - *found > heat * draw_leniency(context.random)) continue;
    length = *found;
    std::swap(current, child);
    if (length <= best) continue;
    best = length;
    board = current;
  }
  return best;
}

}  // namespace levelsmith::generation
