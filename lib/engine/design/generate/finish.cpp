#include <cstdlib>

#include "engine/design/edit/polish.hpp"
#include "engine/design/generate/unit_context.hpp"

namespace levelsmith::generation {
namespace {

/// Takes the edit if it lessens the clutter and does no harm.
bool try_smoothing(const UnitContext& context, Candidate& candidate, int& clutter, Candidate& edited) {
  constexpr int most_length_change = 4;
  const int new_clutter = context.designer.clutter(edited.board);
  if (new_clutter >= clutter || !context.designer.fits(context.spec, edited.board)) return false;
  context.fitness.limit_states(2 * candidate.score.metrics.states);
  if (!context.fitness.may_use_its_tools(edited.board)) return false;
  const std::optional<int> length = context.fitness.length_of(edited.board);
  if (!length || std::abs(*length - candidate.score.length) > most_length_change) return false;
  const auto is_no_worse = [&] { return !edited.fault && edited.fitness >= candidate.fitness; };
  if (!context.fitness.score(edited) || !is_no_worse()) return false;
  context.fitness.examine(edited);
  if (!is_no_worse()) return false;
  std::swap(candidate, edited);
  clutter = new_clutter;
  return true;
}

}  // namespace

void smooth_terrain(const UnitContext& context, Candidate& candidate) {
  constexpr int largest_area = 400;
  constexpr int most_passes = 4;
  if (candidate.board.size.area() > largest_area) return;
  int clutter = context.designer.clutter(candidate.board);
  Candidate edited;
  bool changed = true;
  for (int pass = 0; pass < most_passes && changed; ++pass) {
    changed = false;
    for (const Cell cell : context.spec.free.cells()) {
      if (context.meter.is_over()) return;
      for (const Tile& plain : context.designer.palette().first(2)) {
        const Tile* held = context.designer.tile_at(candidate.board, cell);
        if (held == nullptr || held == &plain || held->only_moves() ||
            candidate.board.piece_at(cell) != nullptr)
          continue;
        edited.board = candidate.board;
        context.designer.put(edited.board, cell, plain.character);
        changed = try_smoothing(context, candidate, clutter, edited) || changed;
      }
    }
  }
}

bool polish_candidate(const UnitContext& context, Candidate& candidate) {
  constexpr std::uint64_t usual_searches = 16;
  context.meter.charge(usual_searches * candidate.score.metrics.states);
  std::optional<Polished> polished =
      polish(context.rater.solver(), context.game(), candidate.board, context.spec.free, context.budget);
  if (!polished) return false;
  if (polished->removals.empty()) return true;
  candidate.board = std::move(polished->board);
  context.fitness.limit_states(UINT64_MAX);
  if (!context.designer.fits(context.spec, candidate.board) || !context.fitness.score(candidate))
    return false;
  context.fitness.examine(candidate);
  return !candidate.fault;
}

}  // namespace levelsmith::generation
