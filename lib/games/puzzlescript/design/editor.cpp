#include "games/puzzlescript/design/editor.hpp"

#include <utility>

namespace levelsmith::puzzlescript {
namespace {

void set_row_count(const Habits& habits, Sketch& sketch, int rows, Random& random) {
  const int cols = sketch.size.cols;
  while (sketch.size.rows != rows) {
    const int margin = sketch.size.rows > 2 ? 1 : 0;
    const auto row_at = [&](int row) {
      return sketch.cells.begin() + static_cast<std::ptrdiff_t>(row) * cols;
    };
    std::pair<std::ptrdiff_t, int> best{INT32_MAX, 0};
    for (int row = margin; row < sketch.size.rows - margin; ++row) {
      const auto pieces = std::count_if(row_at(row), row_at(row + 1),
                                        [&](const Items& items) { return !habits.is_terrain(items); });
      best = std::min(best, {pieces * 100 + random.below(100), row});
    }
    if (sketch.size.rows > rows) {
      sketch.cells.erase(row_at(best.second), row_at(best.second + 1));
      --sketch.size.rows;
      continue;
    }
    std::vector<Items> copy(row_at(best.second), row_at(best.second + 1));
    std::ranges::replace_if(
        copy, [&](const Items& items) { return !habits.is_terrain(items); }, habits.floor);
    sketch.cells.insert(row_at(best.second), copy.begin(), copy.end());
    ++sketch.size.rows;
  }
}

}  // namespace

Sketch resized(const Habits& habits, Sketch sketch, Size size, Random& random) {
  for (const int side : {size.rows, size.cols}) {
    set_row_count(habits, sketch, side, random);
    sketch = sketch.transposed();
  }
  return sketch;
}

bool SketchEditor::is_editable(Cell cell) const {
  if (!free_.contains(cell)) return false;
  const bool is_narrow = std::min(sketch_.size.rows, sketch_.size.cols) < 3;
  return !habits_.has_border || is_narrow || !sketch_.is_on_edge(cell);
}

template <class Fits>
std::optional<Cell> SketchEditor::pick(const Fits& fits) {
  for (std::size_t tries = 0; tries < 4 * free_.cells().size(); ++tries) {
    const Cell cell = free_.pick(random_);
    if (is_editable(cell) && fits(cell)) return cell;
  }
  return std::nullopt;
}

std::optional<Cell> SketchEditor::pick_piece() {
  return pick([&](Cell cell) { return !habits_.is_terrain(sketch_.at(cell)); });
}

std::optional<Cell> SketchEditor::pick_near(Cell cell) {
  const int reach = random_.chance(0.6) ? 2 : max_level_side;
  return pick([&](Cell other) { return other != cell && manhattan_distance(cell, other) <= reach; });
}

Items SketchEditor::without(Cell cell, int item) const {
  Items rest = sketch_.at(cell);
  std::erase(rest, item);
  return !rest.empty() && habits_.spellable.contains(rest) ? rest : habits_.floor;
}

bool SketchEditor::put(Cell cell, int item) {
  Items& items = sketch_.at(cell);
  if (std::ranges::binary_search(items, item)) return false;
  Items both = items;
  both.insert(std::ranges::lower_bound(both, item), item);
  if (habits_.spellable.contains(both)) {
    items = std::move(both);
    return true;
  }
  if (!habits_.is_floor(items)) return false;
  const Items* best = nullptr;
  // The legend may have it only with something under it.
  for (const Items& shown : habits_.spellable) {
    const auto is_it_or_terrain = [&](int other) { return other == item || habits_.kinds[other].is_terrain; };
    if (!std::ranges::binary_search(shown, item) || !std::ranges::all_of(shown, is_it_or_terrain)) continue;
    if (best == nullptr || shown.size() < best->size()) best = &shown;
  }
  if (best != nullptr) items = *best;
  return best != nullptr;
}

bool SketchEditor::add(int item) {
  return pick([&](Cell cell) { return put(cell, item); }).has_value();
}

bool SketchEditor::remove(int item) {
  const auto cell = pick([&](Cell tried) { return std::ranges::binary_search(sketch_.at(tried), item); });
  if (cell) sketch_.at(*cell) = without(*cell, item);
  return cell.has_value();
}

/// Terrain mostly spreads from the cell beside it, so that it looks built.
bool SketchEditor::paint() {
  const auto has_only_terrain = [&](Cell cell) {
    return sketch_.size.contains(cell) && habits_.is_terrain(sketch_.at(cell));
  };
  const auto paint_cell = [&](Cell cell) {
    const Cell source = random_.chance(0.75) ? neighbour(cell, random_.pick(all_directions))
                                             : sketch_.size.cell(random_.below(sketch_.size.area()));
    if (!has_only_terrain(cell) || !has_only_terrain(source) ||
        habits_.play_alike(sketch_.at(source), sketch_.at(cell)))
      return false;
    sketch_.at(cell) = sketch_.at(source);
    return true;
  };
  return pick(paint_cell).has_value();
}

bool SketchEditor::move_piece() {
  const auto from = pick_piece();
  const auto to = from ? pick_near(*from) : std::nullopt;
  if (!to) return false;
  const int item = random_.pick(sketch_.at(*from));
  Items rest = sketch_.at(*from);
  std::erase(rest, item);
  const bool comes_off = habits_.is_terrain(rest) || habits_.spellable.contains(rest);
  if (!habits_.kinds[item].is_terrain && comes_off && put(*to, item)) {
    sketch_.at(*from) = without(*from, item);
  } else {
    std::swap(sketch_.at(*from), sketch_.at(*to));
  }
  return true;
}

/// This moves what spans several cells, and what stands on its ground.
bool SketchEditor::swap_blocks() {
  const auto piece = pick_piece();
  const auto other = piece ? pick_near(*piece) : std::nullopt;
  if (!other) return false;
  const Size block{random_.between(1, 3), random_.between(1, 3)};
  const Cell anchor = block.cell(random_.below(block.area()));
  for (int index = 0; index < block.area(); ++index) {
    const Cell step{block.cell(index).row - anchor.row, block.cell(index).col - anchor.col};
    const Cell one{piece->row + step.row, piece->col + step.col};
    const Cell two{other->row + step.row, other->col + step.col};
    if (is_editable(one) && is_editable(two)) std::swap(sketch_.at(one), sketch_.at(two));
  }
  return true;
}

bool SketchEditor::change_count(bool adds) {
  // More of what is there, or something from one of the game's own levels.
  const Sketch& source = adds && random_.chance(0.5) ? random_.pick(habits_.levels) : sketch_;
  Items variable;
  for (const Items& items : source.cells) {
    std::ranges::copy_if(items, std::back_inserter(variable), [&](int item) {
      return !habits_.kinds[item].is_terrain && !habits_.kinds[item].has_fixed_count;
    });
  }
  return !variable.empty() && std::ranges::all_of(habits_.kinds[random_.pick(variable)].bundle,
                                                  [&](int item) { return adds ? add(item) : remove(item); });
}

bool SketchEditor::edit() {
  const int roll = random_.below(100);
  if (roll < 36) return paint();
  if (roll < 72) return move_piece();
  if (roll < 80) return swap_blocks();
  return change_count(roll < 93);
}

}  // namespace levelsmith::puzzlescript
