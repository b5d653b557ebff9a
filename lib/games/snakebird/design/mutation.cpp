#include <algorithm>

#include "games/snakebird/design/placer.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

class Mutation {
 public:
  Mutation(const BoardSpec& spec, Random& random, Board& board)
      : spec_(spec), random_(random), board_(board), placer_(spec, random, board) {}

  bool apply() {
    placer_.stay_near(random_.pick(board_.pieces).cells.front());
    const int roll = random_.below(100);
    if (roll < 40) return flip_ground();
    if (roll < 52) return nudge_tile();
    if (roll < 58) return shift_ledge();
    if (roll < 68) return flip_spike();
    if (roll < 76)
      return move_tile(*spec_.counts[portal_pairs].high > 0 && random_.chance(0.5) ? portal : exit);
    if (roll < 78) return add_or_remove_fruit();
    const bool moved = move_piece(random_.pick(board_.pieces));
    board_.sort_pieces();
    return moved;
  }

 private:
  /// Mostly along a shore, which keeps the terrain in one piece.
  bool flip_ground() {
    const bool anywhere = random_.chance(0.4);
    const auto cell = placer_.find([&](Cell at) {
      if (placer_.may_build_on(at)) return anywhere || placer_.touches_ground(at);
      return placer_.is_bare(at, ground);
    });
    if (cell) board_.at(*cell) = board_.at(*cell) == air ? ground : air;
    return cell.has_value();
  }

  bool flip_spike() {
    const bool removes = random_.chance(0.3);
    const auto may_change = [&](Cell at) {
      if (removes) return placer_.is_bare(at, spike);
      return (placer_.may_build_on(at) || placer_.is_bare(at, ground)) && placer_.touches_ground(at);
    };
    std::optional<Cell> cell = placer_.find(may_change);
    if (!cell) return false;
    const char tile = !removes ? spike : random_.chance(0.5) ? air : ground;
    board_.at(*cell) = tile;
    if (!has_islands(spec_)) return true;
    // A run of them.
    const Direction way = random_.pick(all_directions);
    for (cell = neighbour(*cell, way); may_change(*cell) && random_.chance(0.7); cell = neighbour(*cell, way))
      board_.at(*cell) = tile;
    return true;
  }

  bool move_to(Cell from, std::optional<Cell> to) {
    if (!to || !placer_.is_vacant(*to)) return false;
    std::swap(board_.at(from), board_.at(*to));
    return true;
  }

  bool nudge_tile() {
    const Direction way = random_.pick(all_directions);
    const auto cell = placer_.find([&](Cell at) {
      return (placer_.is_bare(at, ground) || placer_.is_bare(at, spike)) &&
             placer_.may_build_on(neighbour(at, way));
    });
    return cell && move_to(*cell, neighbour(*cell, way));
  }

  bool shift_ledge() {
    const auto is_ledge = [&](Cell at) {
      return placer_.is_bare(at, ground) && !placer_.is_ground(neighbour(at, Direction::up));
    };
    std::optional<Cell> first = placer_.find(is_ledge);
    if (!first) return false;
    while (is_ledge(neighbour(*first, Direction::left))) --first->col;
    int width = 0;
    for (; is_ledge({first->row, first->col + width}); ++width)
      board_.at({first->row, first->col + width}) = air;
    for (Cell cell = neighbour(*first, random_.pick(all_directions)); width > 0; --width, ++cell.col) {
      if (placer_.may_build_on(cell)) board_.at(cell) = ground;
    }
    return true;
  }

  std::optional<Cell> new_place(Cell from) {
    return random_.chance(0.5) ? neighbour(from, random_.pick(all_directions)) : placer_.find_in_reach();
  }

  bool move_tile(char tile) {
    const std::size_t index = random_.chance(0.5) ? board_.tiles.find(tile) : board_.tiles.rfind(tile);
    if (index == std::string::npos) return false;
    const Cell from = board_.size.cell(static_cast<int>(index));
    return spec_.free.contains(from) && move_to(from, new_place(from));
  }

  bool add_or_remove_fruit() {
    if (random_.chance(0.5)) {
      const auto cell = placer_.find_in_reach();
      if (!cell) return false;
      board_.pieces.push_back({fruit_piece, 0, {*cell}});
      board_.sort_pieces();
      return true;
    }
    const auto piece = board_.pieces.begin() + random_.below(static_cast<int>(board_.pieces.size()));
    if (piece->kind != fruit_piece || !spec_.free.contains_all(piece->cells)) return false;
    board_.pieces.erase(piece);
    return true;
  }

  bool move_piece(Piece& piece) {
    if (!spec_.free.contains_all(piece.cells)) return false;
    if (piece.kind == fruit_piece) {
      const auto cell = new_place(piece.cells.front());
      if (!cell || !placer_.is_vacant(*cell)) return false;
      piece.cells.front() = *cell;
      return true;
    }
    int cells = static_cast<int>(piece.cells.size());
    if (random_.chance(0.2)) {
      cells = draw_from(piece.kind == bird_piece ? spec_.counts[bird_length] : Range<int>{1, 4}, random_);
    }
    const Cell old_place = piece.cells.front();
    piece.cells.clear();
    if (placer_.seat(piece, cells)) return true;
    piece.cells.assign(1, old_place);
    return false;
  }

  const BoardSpec& spec_;
  Random& random_;
  Board& board_;
  Placer placer_;
};

}  // namespace

bool mutate_board(const BoardSpec& spec, Random& random, Board& board) {
  return Mutation(spec, random, board).apply();
}

}  // namespace levelsmith::snakebird
