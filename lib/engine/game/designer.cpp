#include "engine/game/designer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/core/error.hpp"
#include "engine/game/walking.hpp"

namespace levelsmith {

int count_ragged_edges(const Board& board, std::string_view solid_tiles) {
  std::array<std::uint8_t, 256> is_solid{};
  for (const char tile : solid_tiles) is_solid[static_cast<unsigned char>(tile)] = 1;
  const auto solid = [&](int row, int col) -> unsigned {
    return board.size.contains({row, col}) ? is_solid[static_cast<unsigned char>(board.at({row, col}))] : 0;
  };
  // By the four cells around a point, two bits a column.
  constexpr std::array points{0, 1, 1, 0, 1, 0, 4, 1, 1, 4, 0, 1, 0, 1, 1, 0};
  int total = 0;
  for (int row = 0; row < board.size.rows; ++row) {
    unsigned window = 0;
    for (int col = 0; col < board.size.cols; ++col) {
      window = (window << 2 | solid(row - 1, col) << 1 | solid(row, col)) & 15U;
      if (row > 0 && col > 0) total += points[window];
      if ((window & 7U) == 1 && solid(row + 1, col) + solid(row, col + 1) == 0) total += 2;
    }
  }
  return total;
}

void close_range(Range<int>& range, std::string_view option, Range<int> usual, Range<int> possible) {
  const int low =
      std::max(*possible.low, range.low.value_or(std::min(*usual.low, range.high.value_or(*usual.low))));
  const int high = std::min(*possible.high, range.high.value_or(std::max(*usual.high, low)));
  if (low > high && *possible.high == 0)
    throw InputError(fmt::format("{} does not apply to this game", option));
  if (low > high) {
    throw InputError(fmt::format("{} must be from {} to {} here", option, *possible.low, *possible.high));
  }
  range = {low, high};
}

void require_room(const BoardSpec& spec, int longest_side, int cells) {
  const Size size = spec.size();
  if (size.rows > longest_side || size.cols > longest_side) {
    throw InputError(fmt::format("boards of this game are generated up to {0}x{0}, not {1}x{2}", longest_side,
                                 size.rows, size.cols));
  }
  if (size.area() < cells) {
    throw InputError(fmt::format("a {}x{} board is too small: what it must hold takes {} cells", size.rows,
                                 size.cols, cells));
  }
  if (spec.free.cells().empty()) throw InputError("the template has no free cell; mark some with '?'");
}

Designer::Designer(const Game& game)
    : game_(game),
      empty_(game.about().empty_tile()),
      wall_(game.about().wall_tile()),
      blocking_tiles_(game.about().blocking_tiles()) {
  roles_.fill(Role::other);
  for (const Tile& tile : game.about().tiles) {
    if (tile.is_rare) continue;
    palette_.push_back(tile);
    roles_[static_cast<unsigned char>(tile.character)] = tile.role;
    if (tile.only_moves()) moved_tiles_ += tile.character;
    if (tile.role == Role::hazard || tile.role == Role::other) added_tiles_ += tile.character;
  }
}

UpperBounds Designer::complete(BoardSpec& spec, const Purpose& /*purpose*/) const {
  constexpr int longest_side = 100;
  require_room(spec, std::min(longest_side, game_.about().max_side),
               static_cast<int>(moved_tiles_.size()) + spec.hazards.low.value_or(0));
  const Range<int> possible{0, game_.about().tiles_of(Role::hazard).empty() ? 0 : spec.size().area()};
  close_range(spec.hazards, "--hazards", possible, possible);
  return {};
}

const Tile* Designer::tile_at(const Board& board, Cell cell) const {
  const Tile* shown = levelsmith::tile_at(game_.about(), board, cell);
  if (shown == nullptr || shown->is_rare) return nullptr;
  return &*std::ranges::find(palette_, shown->character, &Tile::character);
}

int Designer::count_hazards(const Board& board) const {
  return static_cast<int>(
      std::ranges::count_if(board.tiles, [&](char tile) { return role_of(tile) == Role::hazard; }));
}

std::string Designer::smoothings(const Board& board, Cell cell) const {
  const Tile* held = tile_at(board, cell);
  std::string tiles;
  if (held == nullptr || held->only_moves() || board.piece_at(cell) != nullptr) return tiles;
  for (const Tile& plain : palette_) {
    if (plain.role == Role::empty || plain.role == Role::wall || plain.role == Role::hazard)
      tiles += plain.character;
  }
  return tiles;
}

int Designer::clutter(const Board& board) const {
  return count_ragged_edges(board, blocking_tiles_) / 2 + 3 * count_hazards(board);
}

std::vector<Removable> Designer::removables(const Board& board) const {
  std::vector<Removable> found;
  for (std::vector<Cell>& region : regions_of(board, game_.about().open_tiles())) {
    if (std::ranges::all_of(region, [&](Cell cell) {
          return role_of(board.at(cell)) == Role::empty && board.piece_at(cell) == nullptr;
        })) {
      found.push_back({"sealed floor", std::move(region), wall_});
    }
  }
  return found;
}

}  // namespace levelsmith
