#include "engine/design/edit/idle.hpp"
#include "engine/design/edit/polish.hpp"
#include "engine/design/generate/unit_context.hpp"
#include "engine/game/walking.hpp"

namespace levelsmith::generation {
namespace {

/// Takes the edit if it lessens the clutter and does no harm.
bool try_smoothing(const UnitContext& context, Candidate& candidate, int& clutter, Candidate& edited,
                   double most_loss = 0) {
  constexpr int most_length_change = 4;
  const int new_clutter = context.designer.clutter(edited.board);
  if (new_clutter >= clutter || !context.designer.fits(context.spec, edited.board)) return false;
  const int length = candidate.score.length;
  const Screen screen{.most_states = 2 * candidate.score.metrics.states,
                      .needs_tools = true,
                      .length = {length - most_length_change, length + most_length_change}};
  const auto is_no_worse = [&] { return !edited.fault && edited.fitness + most_loss >= candidate.fitness; };
  if (!context.fitness.score(edited, screen) || !is_no_worse()) return false;
  context.fitness.examine(edited);
  if (!is_no_worse()) return false;
  std::swap(candidate, edited);
  clutter = new_clutter;
  return true;
}

/// No single edit takes an island away, though it may be only somewhere to be stranded. That adds to the
/// difficulty, but players take it for noise.
bool try_without_islands(const UnitContext& context, Candidate& candidate, int& clutter, Candidate& edited) {
  constexpr double most_loss = 5;
  const Declaration& about = context.game().about();
  bool changed = false;
  for (const std::vector<Cell>& island : regions_of(candidate.board, about.tiles_of(Role::wall))) {
    if (!context.spec.free.contains_all(island)) continue;
    edited.board = candidate.board;
    for (const Cell cell : island) edited.board.at(cell) = about.empty_tile();
    changed = try_smoothing(context, candidate, clutter, edited, most_loss) || changed;
  }
  return changed;
}

}  // namespace

void smooth_terrain(const UnitContext& context, Candidate& candidate) {
  constexpr int largest_area = 400;
  constexpr int most_passes = 4;
  if (candidate.board.size.area() > largest_area) return;
  int clutter = context.designer.clutter(candidate.board);
  Candidate edited;
  // A game from a file may be slow, and its boards large.
  constexpr std::uint64_t most_work = 1'000'000;
  const std::uint64_t last_work = context.spec.model ? context.meter.work() + most_work : UINT64_MAX;
  bool changed = true;
  for (int pass = 0; pass < most_passes && changed; ++pass) {
    changed = context.spec.has_open_edges && try_without_islands(context, candidate, clutter, edited);
    for (const Cell cell : context.spec.free.cells()) {
      if (context.meter.is_over() || context.meter.work() > last_work) return;
      for (const char tile : context.designer.smoothings(candidate.board, cell)) {
        edited.board = candidate.board;
        context.designer.put(edited.board, cell, tile);
        context.designer.repeat_edit(context.spec, candidate.board, edited.board);
        changed = try_smoothing(context, candidate, clutter, edited) || changed;
      }
    }
  }
}

std::optional<Reason> finish(const UnitContext& context, Candidate& candidate) {
  constexpr std::uint64_t usual_searches = 16;
  const BoardSpec& spec = context.spec;
  Board board = spec.has_free_size ? context.designer.framed(candidate.board) : candidate.board;
  if (context.plan.recipe.polish) {
    context.meter.charge(usual_searches * candidate.score.metrics.states);
    Solver& solver = context.rater.solver();
    const std::vector<std::string> kept_tags =
        spec.model ? context.fitness.tags() : std::vector<std::string>{};
    std::optional<Polished> polished =
        polish(solver, context.game(), board, spec.start ? spec.free : FreeCells(board.size), context.budget,
               {}, kept_tags);
    if (!polished || !context.designer.fits(spec, polished->board)) return Reason::padded;
    if (!kept_tags.empty() && !spec.start) {
      const auto idle = find_idle(solver, context.game(), polished->board, context.budget);
      if (idle && !idle->empty()) return Reason::padded;
    }
    board = std::move(polished->board);
  }
  if (!spec.start) board = context.designer.cropped(spec, board);
  if (board != candidate.board) {
    candidate.board = std::move(board);
    if (context.fitness.score(candidate)) context.fitness.examine(candidate);
    if (candidate.fault) return candidate.fault;
  }
  if (spec.has_open_edges && !context.fitness.is_open(candidate)) return Reason::leans_on_edge;
  return spec.start == candidate.board ? std::optional(Reason::duplicate) : std::nullopt;
}

}  // namespace levelsmith::generation
