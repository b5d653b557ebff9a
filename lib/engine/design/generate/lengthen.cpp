#include <bit>

#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {
double draw_leniency(Random& random) {
  const int halvings = std::countl_zero(random.next());
  return halvings + random.fraction();
}

void lengthen(const UnitContext& context, Board& board, int enough, std::uint64_t work) {
  const double first_heat = context.designer.annealing_heat();
  const double last_heat = first_heat * 0.38;
  Board current = board;
  Board child;
  int length = context.fitness.solve(board).length;
  int best = length;
  const std::uint64_t start = context.meter.work();
  while (best < enough && context.meter.work() - start < work && context.meter.take_candidate()) {
    if (!context.mutate(current, child)) continue;
    const Answer answer = context.fitness.stretch(child);
    context.meter.reject(answer.status == Status::solved ? Reason::length : failure_of(answer.status));
    if (answer.status != Status::solved) continue;
    const double done = static_cast<double>(context.meter.work() - start) / static_cast<double>(work);
    const double heat = (first_heat + (last_heat - first_heat) * done) * (length + 10);
    if (answer.length < length && length - answer.length > heat * draw_leniency(context.random)) continue;
    length = answer.length;
    std::swap(current, child);
    if (length <= best) continue;
    best = length;
    board = current;
  }
}

}  // namespace levelsmith::generation
