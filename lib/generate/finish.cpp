#include "generate/finish.hpp"

#include <cstdlib>

#include "generate/polish.hpp"

namespace levelsmith::generation {
namespace {

/// Takes the edit if it lessens the clutter and does no harm.
bool try_smoothing(const Workshop& shop, Specimen& specimen, int& clutter, Specimen& edited) {
  constexpr int most_length_change = 4;
  const int new_clutter = shop.designer.clutter(edited.board);
  if (new_clutter >= clutter || !shop.designer.fits(shop.brief, edited.board)) return false;
  const std::optional<int> length = shop.judge.length_of(edited.board);
  if (!length || std::abs(*length - specimen.score.length) > most_length_change) return false;
  const auto is_no_worse = [&] { return !edited.fault && edited.fitness >= specimen.fitness; };
  if (!shop.judge.score(edited) || !is_no_worse()) return false;
  shop.judge.examine(edited);
  if (!is_no_worse()) return false;
  std::swap(specimen, edited);
  clutter = new_clutter;
  return true;
}

}  // namespace

void groom(const Workshop& shop, Specimen& specimen) {
  constexpr int largest_area = 400;
  constexpr int most_passes = 4;
  if (specimen.board.size.area() > largest_area) return;
  int clutter = shop.designer.clutter(specimen.board);
  Specimen edited;
  bool changed = true;
  for (int pass = 0; pass < most_passes && changed; ++pass) {
    changed = false;
    for (const Cell cell : shop.brief.free.cells()) {
      if (shop.meter.is_over()) return;
      for (const Glyph& plain : shop.designer.palette().first(2)) {
        const Glyph* held = shop.designer.glyph_at(specimen.board, cell);
        if (held == nullptr || held == &plain || held->is_unique || specimen.board.piece_at(cell) != nullptr)
          continue;
        edited.board = specimen.board;
        shop.designer.put(edited.board, cell, plain.character);
        changed = try_smoothing(shop, specimen, clutter, edited) || changed;
      }
    }
  }
}

bool tighten(const Workshop& shop, Specimen& specimen) {
  constexpr std::uint64_t usual_searches = 16;
  shop.meter.charge(usual_searches * specimen.score.metrics.states);
  std::optional<Polished> polished =
      polish(shop.rater.solver(), shop.game(), specimen.board, shop.brief.free, shop.plan.budget);
  if (!polished) return false;
  if (polished->removals.empty()) return true;
  specimen.board = std::move(polished->board);
  if (!shop.designer.fits(shop.brief, specimen.board) || !shop.judge.score(specimen)) return false;
  shop.judge.examine(specimen);
  return !specimen.fault;
}

}  // namespace levelsmith::generation
