#include "oracle/wild_boards.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "oracle/naive_snakebird.hpp"

namespace levelsmith::oracle {
namespace {

Board wild_maze(Random& random) {
  constexpr std::array long_sides{7,  8,  9,  15, 16,  17,  31,  32,  33, 62,
                                  63, 64, 65, 66, 127, 128, 129, 130, 193};
  Size size{random.between(1, 12), random.chance(0.7) ? random.between(2, 12) : random.pick(long_sides)};
  if (random.chance(0.3)) std::swap(size.rows, size.cols);
  Board board{size, std::string(size.area(), '.'), {}};
  const double walls = 0.3 * random.fraction() * random.fraction();
  const double turrets = 0.15 * random.fraction() * random.fraction();
  for (char& tile : board.tiles) {
    if (random.chance(walls)) tile = '#';
    if (random.chance(turrets)) tile = arrow_of(random.pick(all_directions));
  }
  const int start = random.below(size.area());
  board.tiles[start] = 'S';
  board.tiles[(start + random.between(1, size.area() - 1)) % size.area()] = 'G';
  return board;
}

/// A small room in solid wall. A tunnel along two sides, at times, spreads its spots over many words.
Board wild_warehouse(Random& random) {
  constexpr std::array sides{9, 10, 12, 13, 21, 22, 38};
  const Size room{random.between(1, 4), random.between(3, 5)};
  const bool has_tunnel = random.chance(0.15);
  const Size size =
      has_tunnel ? Size{random.pick(sides), random.pick(sides)} : Size{room.rows + 2, room.cols + 2};
  Board board{size, std::string(size.area(), '#')};
  const Cell corner{size.rows - 1 - room.rows, size.cols - 1 - room.cols};
  for (int row = 1; has_tunnel && row < corner.row; ++row) board.at({row, corner.col}) = ' ';
  for (int col = 1; has_tunnel && col < corner.col; ++col) board.at({1, col}) = ' ';

  std::string contents = "@" + std::string(random.between(1, std::min(room.area() / 3, 4)), '$');
  std::string goals(contents.size() - 1, '.');
  while (std::ssize(contents) < room.area()) contents += random.chance(0.12) ? '#' : ' ';
  goals.resize(contents.size(), ' ');
  random.shuffle(contents);
  random.shuffle(goals);
  for (int index = 0; index < room.area(); ++index) {
    const char on_goal = std::string_view("+*..")[std::string_view("@$# ").find(contents[index])];
    board.at({corner.row + room.cell(index).row, corner.col + room.cell(index).col}) =
        goals[index] == '.' ? on_goal : contents[index];
  }
  return board;
}

/// Hardly any scattered boxes can be solved, so most of the boards with one in a corner are passed over.
Board wild_sokoban(Random& random) {
  for (;;) {
    Board board = wild_warehouse(random);
    const std::vector<Cell> boxes = board.cells_of('$');
    const auto is_cornered = [&](Cell box) {
      return std::ranges::any_of(all_directions, [&](Direction way) {
        return board.at(neighbour(box, way)) == '#' && board.at(neighbour(box, turned(way, 1))) == '#';
      });
    };
    if (!boxes.empty() && (std::ranges::none_of(boxes, is_cornered) || random.chance(0.05))) return board;
  }
}

class WildSnakebird {
 public:
  WildSnakebird(Random& random, bool classic) : random_(&random), classic_(classic) {
    constexpr std::array sides{8, 9, 11, 13, 15, 16, 17, 21, 22, 31, 32, 33, 63, 64};
    pocket_ = {random.between(2, 6), random.between(3, 7)};
    const auto side = [&](int least) { return random.chance(0.6) ? least : random.pick(sides); };
    const Size size{side(pocket_.rows), side(pocket_.cols)};
    const auto offset = [&](int room) {
      return random.chance(0.5) ? room * random.below(2) : random.between(0, room);
    };
    corner_ = {offset(size.rows - pocket_.rows), offset(size.cols - pocket_.cols)};
    board_ = {size, std::string(size.area(), '#'), {}};
  }

  std::optional<Board> make() {
    draw_terrain();
    if (board_.cells_of('O').size() == 1 || board_.cells_of('X').empty()) return std::nullopt;

    const int birds = random_->chance(0.05) ? 5 : random_->between(1, 3);
    for (int id = 0; id < (classic_ ? birds : std::min(birds, 3)); ++id)
      add_piece(PieceKind::actor, id, random_->chance(0.1) ? 14 : 4);
    for (int id = classic_ ? random_->below(4) : 0; id > 0; --id) add_piece(PieceKind::object, id, 3);
    for (int i = random_->chance(0.05) ? 16 : random_->below(3); i > 0; --i) add_piece(PieceKind::item, 0, 1);
    board_.sort_pieces();
    const NaiveSnakebird rules(board_, classic_);
    const std::vector<bool> held = rules.held(rules.start());
    const bool at_rest = std::ranges::find(held, false) == held.end();
    if (board_.count(PieceKind::actor) == 0 || !(at_rest || (classic_ && random_->chance(0.2))))
      return std::nullopt;
    return board_;
  }

 private:
  void draw_terrain() {
    for (int i = 0; i < pocket_.area(); ++i) {
      const bool is_floor = pocket_.cell(i).row == pocket_.rows - 1;
      const char loose = random_->chance(0.05) ? '|' : '.';
      board_.at(in_pocket(i)) = random_->chance(is_floor ? 0.5 : 0.12) ? '#' : loose;
    }
    for (int i = classic_ && random_->chance(0.3) ? random_->between(1, 4) : 0; i > 0; --i)
      board_.at(any_cell()) = '~';
    const int portals = classic_ && random_->chance(0.5) ? 2 : 0;
    for (int i = classic_ ? random_->between(1, 2) : 1; i > 0; --i) board_.at(any_cell()) = 'X';
    for (int i = 0; i < portals; ++i) board_.at(any_cell()) = 'O';
  }

  [[nodiscard]] Cell in_pocket(int index) const {
    return {corner_.row + pocket_.cell(index).row, corner_.col + pocket_.cell(index).col};
  }
  Cell any_cell() { return in_pocket(random_->below(pocket_.area())); }

  [[nodiscard]] bool is_free(Cell cell) const {
    if (!board_.size.contains(cell) || board_.piece_at(cell) != nullptr) return false;
    return board_.at(cell) == '.' || (classic_ && (board_.at(cell) == 'X' || board_.at(cell) == 'O'));
  }

  void add_piece(PieceKind kind, int id, int most_cells) {
    const Cell first = any_cell();
    if (!is_free(first)) return;
    board_.pieces.push_back({kind, id, {first}});
    for (int tries = random_->below(most_cells); tries > 0; --tries) {
      auto& cells = board_.pieces.back().cells;
      const bool apart = kind == PieceKind::object && random_->chance(0.3);
      const Cell next = apart ? any_cell() : neighbour(cells.back(), random_->pick(all_directions));
      if (is_free(next)) cells.push_back(next);
    }
  }

  Random* random_;
  bool classic_;
  Size pocket_;
  Cell corner_;
  Board board_;
};

}  // namespace

Board wild_board(const Game& game, Random& random) {
  if (game.name() == "sokoban") return wild_sokoban(random);
  if (game.name() == "laser-maze") return wild_maze(random);
  for (;;) {
    if (auto board = WildSnakebird(random, game.name() == "snakebird-classic").make()) return *board;
  }
}

}  // namespace levelsmith::oracle
