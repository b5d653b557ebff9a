#include <algorithm>

#include "games/snakebird/design/placer.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

/// Builds hills or islands, and ledges, and then sets the pieces on them.
class Drawing {
 public:
  Drawing(const BoardSpec& spec, Random& random, Board& board)
      : spec_(spec), random_(random), board_(board), placer_(spec, random, board) {}

  bool draw() {
    const int free = static_cast<int>(spec_.free.cells().size());
    has_islands(spec_) ? raise_islands() : raise_hills();
    for (int left = random_.between(free / 40, free / 16 + 1); left > 0; --left) build_ledge();
    const auto& counts = spec_.counts;
    const int spikes = std::clamp(random_.between(0, free / 20), *spec_.hazards.low, *spec_.hazards.high);
    const bool drawn =
        add_pieces(bird_piece, counts[bird_count]) && add_pieces(block_piece, counts[block_count]) &&
        add_pieces(fruit_piece, counts[fruit_count]) && add_tiles(exit, 1) &&
        add_tiles(portal, 2 * draw_from(counts[portal_pairs], random_)) && add_tiles(spike, spikes);
    board_.sort_pieces();
    return drawn;
  }

 private:
  void lay_ground(Cell cell) {
    if (placer_.may_build_on(cell)) board_.at(cell) = ground;
  }

  void raise_hills() {
    const Size size = board_.size;
    const int tallest = std::max(1, size.rows / 2);
    int height = random_.between(1, tallest);
    for (int col = 0; col < size.cols;) {
      const bool is_chasm = random_.chance(0.3);
      for (int left = random_.between(1, is_chasm ? 2 : 4); left > 0; --left, ++col) {
        for (int row = size.rows - height; row < size.rows && !is_chasm; ++row) lay_ground({row, col});
      }
      height = std::clamp(height + random_.between(-2, 2), 1, tallest);
    }
  }

  /// Slabs that taper, most of them on a stem.
  void raise_islands() {
    const Size size = board_.size;
    for (int col = 1; col + 1 < size.cols;) {
      const int width = std::min(random_.between(1, 5), size.cols - 1 - col);
      const int top = size.rows - random_.between(2, size.rows / 2 + 1);
      const int layers = random_.between(1, 2);
      for (int layer = 0; layer < layers; ++layer) {
        for (int step = layer; step < width - layer; ++step) lay_ground({top + layer, col + step});
      }
      const int stem = random_.chance(0.8) ? col + random_.between(width / 4, width * 2 / 3) : -1;
      for (int row = top; row < size.rows; ++row) lay_ground({row, stem});
      col += width + random_.between(0, 3);
    }
  }

  void build_ledge() {
    Cell cell = spec_.free.pick(random_);
    const Direction way = random_.chance(0.75) ? Direction::right : Direction::down;
    for (int left = random_.between(1, 4); left > 0; --left, cell = neighbour(cell, way)) lay_ground(cell);
  }

  [[nodiscard]] int unused_id(PieceKind kind) const {
    int id = 0;
    const auto has_id = [&](const Piece& piece) { return piece.kind == kind && piece.id == id; };
    while (kind != fruit_piece && std::ranges::any_of(board_.pieces, has_id)) ++id;
    return id;
  }

  bool add_pieces(PieceKind kind, const Range<int>& wanted) {
    for (int left = draw_from(wanted, random_) - board_.count(kind); left > 0; --left) {
      Piece piece{kind, unused_id(kind)};
      if (kind == fruit_piece) {
        const auto cell = placer_.find_in_reach();
        if (!cell) return false;
        piece.cells.push_back(*cell);
      } else {
        const int cells =
            draw_from(kind == bird_piece ? spec_.counts[bird_length] : Range<int>{1, 3}, random_);
        if (!placer_.seat(piece, cells)) return false;
      }
      placer_.stay_near(piece.cells.front());
      board_.pieces.push_back(std::move(piece));
    }
    return true;
  }

  std::optional<Cell> find_for(char tile) {
    if (tile == spike)
      return placer_.find([&](Cell at) { return placer_.may_build_on(at) && placer_.touches_ground(at); });
    std::optional<Cell> best = placer_.find_in_reach();
    if (!best || !has_islands(spec_)) return best;
    // Edits seldom move these far, so they have to start well. But few boards bring three birds a long way.
    const auto strangeness = tile == exit ? strangeness_of_exit : strangeness_of_portal;
    for (int left = board_.count(bird_piece) > 2 ? 0 : 3; left > 0; --left) {
      const Cell other = placer_.find_in_reach().value_or(*best);
      if (strangeness(board_, other) < strangeness(board_, *best)) best = other;
    }
    return best;
  }

  bool add_tiles(char tile, int wanted) {
    for (auto left = wanted - std::ranges::count(board_.tiles, tile); left > 0; --left) {
      const auto cell = find_for(tile);
      if (!cell) return false;
      board_.at(*cell) = tile;
    }
    return true;
  }

  const BoardSpec& spec_;
  Random& random_;
  Board& board_;
  Placer placer_;
};

}  // namespace

bool draw_board(const BoardSpec& spec, Random& random, Board& board) {
  if (spec.start) {
    board = *spec.start;
  } else {
    board.size = spec.size();
    board.tiles.assign(board.size.area(), air);
    board.pieces.clear();
  }
  return Drawing(spec, random, board).draw();
}

}  // namespace levelsmith::snakebird
