#include "engine/game/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/game/playthrough.hpp"
#include "engine/game/walking.hpp"
#include "games/snakebird/snakebird.hpp"
#include "games/snakebird/structure.hpp"

namespace levelsmith::snakebird {
namespace {

constexpr int contest_max_birds = 3;
constexpr int contest_max_piece_cells = 10;

constexpr std::string_view enterable_tiles = ".XO";

/// All that a bird could ever cover, were there no gravity and nothing in its way. A bird is in one piece and
/// lands on the other portal, so a jump takes it nowhere but to that portal's surroundings.
std::vector<bool> range_of(const Board& board, const Piece& bird) {
  std::vector<bool> reached;
  flood(board, bird.cells.front(), enterable_tiles, reached);
  const std::vector<Cell> portals = board.cells_of(portal);
  if (std::ranges::any_of(portals, [&](Cell cell) { return reached[board.size.index(cell)]; })) {
    for (const Cell cell : portals) flood(board, cell, enterable_tiles, reached);
  }
  return reached;
}

/// Without pushing, a head that enters such a cell rests there for good, with its neck in the only way out.
bool is_dead_end_on_ground(const Board& board, Cell cell) {
  const Cell below = neighbour(cell, Direction::down);
  if (board.at(cell) == exit || !board.size.contains(below) || board.at(below) != ground) return false;
  return std::ranges::count_if(all_directions, [&](Direction direction) {
           const Cell beside = neighbour(cell, direction);
           return board.size.contains(beside) && board.at(beside) != ground && board.at(beside) != spike;
         }) == 1;
}

std::vector<Element> pieces_as_elements(const Board& board, PieceKind kind, std::string_view noun) {
  std::vector<Element> elements;
  for (const Piece& piece : board.pieces) {
    if (piece.kind == kind)
      elements.push_back({noun, piece.id, {piece.cells.begin(), piece.cells.end()}, true});
  }
  return elements;
}

class BirdInspector final : public Inspector {
 public:
  explicit BirdInspector(const Snakebird& game)
      : Inspector(game, {.max_side = 20, .max_cases = 10}), classic_(game.is_classic()) {}

  [[nodiscard]] Flaws inspect(const Board& board) const override { return check_structure(board, classic_); }

  [[nodiscard]] bool is_at_rest(const Board& board) const override { return unheld_pieces(board).empty(); }

  [[nodiscard]] Flaws check_contest_limits(const Board& board) const override {
    Flaws flaws = Inspector::check_contest_limits(board);
    const auto refuse = [&](std::string message) {
      flaws.push_back({Harm::error, "contest-limit", std::move(message)});
    };
    if (classic_) refuse("the contest is played by the rules of snakebird, not snakebird-classic");

    if (const int birds = board.count(bird_piece); birds > contest_max_birds) {
      refuse(fmt::format("the board has {} birds; the contest allows {}", birds, contest_max_birds));
    }
    std::size_t cells = 0;
    for (const Piece& piece : board.pieces) cells += piece.kind == block_piece ? 0 : piece.cells.size();
    if (cells > contest_max_piece_cells) {
      refuse(fmt::format("fruit and birds cover {} cells; the contest allows {}", cells,
                         contest_max_piece_cells));
    }
    return flaws;
  }

  [[nodiscard]] std::optional<Flaw> why_unsolvable(const Board& board) const override {
    const std::vector<Cell> exits = board.cells_of(exit);
    if (exits.empty()) return Flaw{Harm::error, "missing-exit", "the board has no exit 'X'"};

    std::vector<std::vector<bool>> ranges;
    for (const Piece& piece : board.pieces) {
      const Cell first = piece.cells.front();
      if (piece.kind == bird_piece) {
        const auto& range = ranges.emplace_back(range_of(board, piece));
        if (std::ranges::none_of(exits, [&](Cell cell) { return range[board.size.index(cell)]; })) {
          return unsolvable("this bird cannot reach an exit", first);
        }
      } else if (piece.kind == fruit_piece) {
        if (std::ranges::none_of(ranges, [&](const auto& range) { return range[board.size.index(first)]; })) {
          return unsolvable("this fruit cannot be reached", first);
        }
        if (!classic_ && is_dead_end_on_ground(board, first)) {
          return unsolvable("the bird that eats this fruit is stuck in a dead end", first);
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Flaw> why_stuck(
      const Board& board, const std::function<const StateGraph*()>& explore) const override {
    const StateGraph* graph = board.count(fruit_piece) > 0 ? explore() : nullptr;
    if (graph == nullptr) return std::nullopt;
    const auto playthrough = game().play(board);
    auto never_eaten = playthrough->view_of(graph->key_of(0)).items_left;
    for (std::uint32_t state = 1; state < graph->state_count; ++state) {
      const auto left = playthrough->view_of(graph->key_of(state)).items_left;
      if (!left.any()) return unsolvable("all the fruit can be eaten, but then there is no way out");
      never_eaten &= left;
    }
    int fruit = 0;
    for (const Piece& piece : board.pieces) {
      if (piece.kind == fruit_piece && never_eaten.test(fruit++))
        return unsolvable("this fruit cannot be reached alive", piece.cells.front());
    }
    return unsolvable("each fruit can be reached, but no one route eats them all");
  }

  [[nodiscard]] std::vector<Element> elements(const Board& board) const override {
    std::vector<Element> elements = pieces_as_elements(board, block_piece, "block");
    if (auto portals = board.cells_of(portal); !portals.empty()) {
      elements.push_back({"portal", 0, std::move(portals), true});
    }
    for (const Cell cell : board.cells_of(spike)) elements.push_back({"spike", 0, {cell}});
    return elements;
  }

  /// Nothing gets further from the land than all the pieces reach, laid end to end.
  [[nodiscard]] std::optional<Board> with_open_edges(const Board& board, int most_room) const override {
    int reach = 0;
    for (const Piece& piece : board.pieces) {
      int span = 0;
      for (const Cell cell : piece.cells)
        span = std::max(span, 2 * manhattan_distance(cell, piece.cells.front()));
      reach += piece.kind == block_piece ? span + 1 : static_cast<int>(piece.cells.size());
    }
    const Size size = board.size;
    const int above = std::min({most_room, reach, max_side - size.rows});
    const int beside = std::min({most_room, reach, (max_side - size.cols) / 2});
    Board open{{size.rows + above, size.cols + 2 * beside}, {}, board.pieces};
    open.tiles.assign(static_cast<std::size_t>(above) * open.size.cols, air);
    for (int row = 0; row < size.rows; ++row) {
      const std::string_view tiles = std::string_view(board.tiles).substr(size.index({row, 0}), size.cols);
      open.tiles.append(beside, tiles.front() == water ? water : air)
          .append(tiles)
          .append(beside, tiles.back() == water ? water : air);
    }
    for (Piece& piece : open.pieces) {
      for (Cell& cell : piece.cells) cell = {cell.row + above, cell.col + beside};
    }
    return open;
  }

  [[nodiscard]] std::vector<Element> actors(const Board& board) const override {
    return pieces_as_elements(board, bird_piece, "bird");
  }

 private:
  bool classic_;
};

}  // namespace

std::shared_ptr<const Inspector> make_inspector(const Snakebird& game) {
  return std::make_shared<BirdInspector>(game);
}

}  // namespace levelsmith::snakebird
