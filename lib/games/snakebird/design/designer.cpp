#include "engine/game/designer.hpp"

#include <algorithm>

#include "engine/game/walking.hpp"
#include "games/snakebird/design/placer.hpp"
#include "games/snakebird/lone_bird/lone_bird.hpp"
#include "games/snakebird/snakebird.hpp"
#include "games/snakebird/structure.hpp"
#include "games/snakebird/text/board_text.hpp"

namespace levelsmith::snakebird {
namespace {

/// The usual way to be at rest, and far quicker to see than the others.
bool all_stand_on_ground(const Board& board) {
  return std::ranges::all_of(board.pieces, [&](const Piece& piece) {
    return piece.kind == fruit_piece || std::ranges::any_of(piece.cells, [&](Cell cell) {
             return has_beside(board, cell, Direction::down, ground);
           });
  });
}

/// A jump of a cell or two reads as a glitch, not as a portal.
bool has_close_portals(const Board& board) {
  constexpr int least_jump = 3;
  const std::size_t first = board.tiles.find(portal);
  if (first == std::string::npos) return false;
  const auto cell_at = [&](std::size_t index) { return board.size.cell(static_cast<int>(index)); };
  return manhattan_distance(cell_at(first), cell_at(board.tiles.rfind(portal))) < least_jump;
}

class BirdDesigner final : public Designer {
 public:
  explicit BirdDesigner(const Snakebird& game) : Designer(game), classic_(game.is_classic()) {}
  UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const override {
    return complete_counts(spec, purpose, classic_);
  }

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    return draw_board(spec, random, board) && fits(spec, board);
  }
  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    return mutate_board(spec, random, board) && fits(spec, board);
  }
  [[nodiscard]] bool fits(const BoardSpec& spec, const Board& board) const override {
    if (classic_ && !spec.start && has_close_portals(board)) return false;
    if (has_islands(spec) &&
        std::ranges::any_of(board.cells_of(ground), [&](Cell cell) { return is_border(board.size, cell); }))
      return false;
    return has_counts(spec, board) && (all_stand_on_ground(board) || unheld_pieces(board).empty());
  }
  std::optional<Stretch> stretch(const BoardSpec& spec, Board& board) const override {
    const std::size_t old_place = board.tiles.find(exit);
    if (!spec.free.is_whole_board() || old_place == std::string::npos ||
        board.tiles.find(exit, old_place + 1) != std::string::npos) {
      return std::nullopt;
    }
    const std::optional<LoneBirdResult> found = farthest_exit_for_lone_bird(board);
    if (!found) return std::nullopt;
    if (found->length > 0) std::swap(board.tiles[old_place], board.tiles[found->cell]);
    return Stretch{found->length, static_cast<int>(found->states)};
  }

  [[nodiscard]] int clutter(const Board& board) const override { return clutter_of(board, classic_); }
  [[nodiscard]] Board framed(const Board& board) const override { return framed_board(board); }

  [[nodiscard]] std::vector<Removable> removables(const Board& board) const override {
    constexpr std::size_t largest_speck = 4;
    std::vector<Removable> found;
    for (std::vector<Cell>& region : regions_of(board, "#")) {
      const bool floats = std::ranges::max(region).row + 1 < board.size.rows;
      if (floats || region.size() <= largest_speck) found.push_back({"ground", std::move(region), air});
    }
    for (std::vector<Cell>& region : regions_of(board, ".XO|")) {
      const auto is_empty = [&](Cell cell) {
        return board.at(cell) == air && board.piece_at(cell) == nullptr;
      };
      if (std::ranges::all_of(region, is_empty)) found.push_back({"sealed air", std::move(region), ground});
    }
    return found;
  }

 private:
  bool classic_;
};

}  // namespace

std::shared_ptr<const Designer> make_designer(const Snakebird& game) {
  return std::make_shared<BirdDesigner>(game);
}

}  // namespace levelsmith::snakebird
