#include "engine/game/floor_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/game/game.hpp"
#include "engine/game/legend.hpp"
#include "engine/game/walking.hpp"

namespace levelsmith {
namespace {

/// A board with only what is solid, what is open, and the player.
class Outline {
 public:
  Outline(const Game& game, const Board& board) : plain_{board.size, board.tiles} {
    for (int index = 0; index < board.size.area(); ++index) {
      const Tile* tile = tile_at(game.about(), board, board.size.cell(index));
      const Role role = tile != nullptr ? tile->role : Role::other;
      plain_.tiles[index] = role == Role::wall || (role == Role::hazard && tile->blocks) ? '#' : '.';
      if (role == Role::player) player_ = board.size.cell(index);
    }
  }

  [[nodiscard]] bool is_solid(Cell cell) const { return plain_.at(cell) == '#'; }

  /// With no player to be seen, all that is open.
  [[nodiscard]] std::vector<Cell> floor_cells() const {
    for (std::vector<Cell>& region : regions_of(plain_, ".")) {
      if (player_ && std::ranges::count(region, *player_) > 0) return std::move(region);
    }
    return plain_.cells_of('.');
  }

  /// A cell that `may_differ` agrees to need not be like its image.
  template <class MayDiffer>
  [[nodiscard]] std::vector<Fold> folds(WallSymmetry symmetry, const MayDiffer& may_differ) const {
    std::vector<Fold> found = folds_of(symmetry);
    std::erase_if(found, [&](Fold fold) {
      for (int index = 0; index < plain_.size.area(); ++index) {
        const Cell cell = plain_.size.cell(index);
        const Cell image = image_of(cell, plain_.size, fold);
        if (is_solid(cell) != is_solid(image) && !may_differ(cell) && !may_differ(image)) return true;
      }
      return false;
    });
    return found;
  }

  [[nodiscard]] std::vector<Fold> folds(WallSymmetry symmetry) const {
    return folds(symmetry, [](Cell /*cell*/) { return false; });
  }

 private:
  Board plain_;
  std::optional<Cell> player_;
};

std::vector<Fold> possible_folds(const Game& game, const BoardSpec& spec) {
  const WallSymmetry symmetry = spec.floor_plan.symmetry.value_or(WallSymmetry::any);
  if (!spec.start) return folds_of(symmetry);
  return Outline(game, *spec.start).folds(symmetry, [&](Cell cell) {
    return !spec.start_is_level && spec.free.contains(cell);
  });
}

/// Leaves alone a cell that is locked, or that has anything else in the way of a wall.
bool set_solid(const Game& game, const BoardSpec& spec, Board& board, Cell cell, bool is_solid) {
  const Declaration& about = game.about();
  const Tile* held = tile_at(about, board, cell);
  if (!spec.free.contains(cell) || held == nullptr || (is_solid && held->role != Role::empty)) return false;
  put_tile(about, board, cell, is_solid ? about.wall_tile() : about.empty_tile());
  return true;
}

}  // namespace

std::vector<Fold> folds_of(WallSymmetry symmetry) {
  if (symmetry == WallSymmetry::turn) return {Fold::half_turn};
  if (symmetry == WallSymmetry::mirror) return {Fold::left_right, Fold::top_bottom};
  return {Fold::left_right, Fold::top_bottom, Fold::half_turn};
}

bool is_symmetric(std::vector<Cell> cells, Fold fold) {
  if (cells.empty()) return true;
  std::ranges::sort(cells);
  const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::col);
  // The rectangle with as much room beyond it as there is before it.
  const Size centred{cells.front().row + cells.back().row + 1, left.col + right.col + 1};
  return std::ranges::all_of(
      cells, [&](Cell cell) { return std::ranges::binary_search(cells, image_of(cell, centred, fold)); });
}

bool has_floor_plan(const Game& game, const Board& board, const FloorPlan& plan) {
  if (!plan.is_asked()) return true;
  const std::vector<Cell> cells = Outline(game, board).floor_cells();
  return plan.floor.contains(static_cast<int>(cells.size())) &&
         (!plan.symmetry || std::ranges::any_of(folds_of(*plan.symmetry),
                                                [&](Fold fold) { return is_symmetric(cells, fold); }));
}

bool keeps_floor_plan(const Game& game, const BoardSpec& spec, const Board& board) {
  const FloorPlan& plan = spec.floor_plan;
  return (!plan.symmetry || !Outline(game, board).folds(*plan.symmetry).empty()) &&
         has_floor_plan(game, board, plan);
}

void require_floor_plan(const Game& game, const BoardSpec& spec, int least_floor, int most_floor,
                        bool has_own_size) {
  const FloorPlan& plan = spec.floor_plan;
  if (plan.floor.high.value_or(least_floor) < least_floor || plan.floor.low.value_or(0) > most_floor)
    throw InputError(fmt::format("--floor must be from {} to {} here", least_floor, most_floor));
  if (!plan.symmetry) return;
  const std::vector<Fold> folds = possible_folds(game, spec);
  if (folds.empty())
    throw InputError("--symmetry cannot be met: the board to start from has walls that go against it");
  const Size size = spec.size();
  const auto has_middle = [&](Fold fold) {
    return image_of({size.rows / 2, size.cols / 2}, size, fold) == Cell{size.rows / 2, size.cols / 2};
  };
  const bool is_odd = plan.floor.low == plan.floor.high && plan.floor.low.value_or(0) % 2 == 1;
  if (is_odd && !has_own_size && std::ranges::none_of(folds, has_middle))
    throw InputError(fmt::format("--floor must be even for that symmetry on {}x{}", size.rows, size.cols));
}

Fold draw_fold(const Game& game, const BoardSpec& spec, Random& random) {
  std::vector<Fold> folds = possible_folds(game, spec);
  return folds.empty() ? Fold::none : random.pick(folds);
}

void impose_floor_plan(const Game& game, const BoardSpec& spec, Random& random, Board& board) {
  const FloorPlan& plan = spec.floor_plan;
  if (!plan.is_asked()) return;
  const Fold fold = plan.symmetry ? draw_fold(game, spec, random) : Fold::none;
  const Outline drawn(game, board);
  for (int index = 0; index < board.size.area(); ++index) {
    const Cell cell = board.size.cell(index);
    const Cell image = image_of(cell, board.size, fold);
    if (!drawn.is_solid(cell) || drawn.is_solid(image)) continue;
    if (!set_solid(game, spec, board, image, true)) set_solid(game, spec, board, cell, false);
  }
  // A wall that would cut off more than is to go is not put up.
  int count = static_cast<int>(Outline(game, board).floor_cells().size());
  for (int tries = 4 * board.size.area(); tries > 0 && !plan.floor.contains(count); --tries) {
    const bool has_too_much = plan.floor.high && count > *plan.floor.high;
    const Cell cell = spec.free.pick(random);
    const Tile* held = tile_at(game.about(), board, cell);
    if (held == nullptr || held->role != (has_too_much ? Role::empty : Role::wall)) continue;
    Board edited = board;
    set_solid(game, spec, edited, cell, has_too_much);
    const Cell image = image_of(cell, board.size, fold);
    if (image != cell && !set_solid(game, spec, edited, image, has_too_much)) continue;
    const auto new_count = static_cast<int>(Outline(game, edited).floor_cells().size());
    if (new_count < count - 2) continue;
    board = std::move(edited);
    count = new_count;
  }
}

void repeat_wall_edits(const Game& game, const BoardSpec& spec, const Board& before, Board& board) {
  const Outline was(game, before);
  const std::vector<Fold> folds = was.folds(spec.floor_plan.symmetry.value_or(WallSymmetry::any));
  if (folds.empty()) return;
  const Outline is(game, board);
  for (const Cell cell : spec.free.cells()) {
    const Cell image = image_of(cell, board.size, folds.front());
    if (was.is_solid(cell) == is.is_solid(cell) || is.is_solid(image) == is.is_solid(cell)) continue;
    if (set_solid(game, spec, board, image, is.is_solid(cell))) continue;
    board = before;
    return;
  }
}

}  // namespace levelsmith
