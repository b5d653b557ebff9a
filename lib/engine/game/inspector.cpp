#include "engine/game/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace levelsmith {

bool check_sides(Size size, int max_side, Flaws& flaws) {
  if (size.rows < 1 || size.cols < 1) {
    flaws.push_back({Harm::fatal, "missing-board", "the board has no cells"});
    return false;
  }
  if (size.rows <= max_side && size.cols <= max_side) return true;
  flaws.push_back(
      {Harm::fatal, "too-large",
       fmt::format("the board is {0}x{1}; the limit is {2}x{2}", size.rows, size.cols, max_side)});
  return false;
}

void check_not_repeated(const Board& board, char tile, std::string_view noun, Harm harm,
                        std::string_view code, Flaws& flaws) {
  constexpr int most_listed = 100;
  const std::size_t first = board.tiles.find(tile);
  if (first == std::string::npos) return;
  std::size_t at = board.tiles.find(tile, first + 1);
  for (int listed = 0; at != std::string::npos && listed < most_listed; ++listed) {
    flaws.push_back({harm, code,
                     fmt::format("another {} '{}'; the first is at {}", noun, tile,
                                 describe(board.size.cell(static_cast<int>(first)))),
                     board.size.cell(static_cast<int>(at))});
    at = board.tiles.find(tile, at + 1);
  }
}

Flaws Inspector::inspect(const Board& board) const {
  Flaws flaws;
  if (!check_sides(board.size, game_.about().max_side, flaws)) return flaws;
  for (const Tile& tile : game_.about().tiles) {
    if (!tile.is_unique) continue;
    const bool is_goal = tile.role == Role::goal;
    if (board.tiles.find(tile.character) == std::string::npos) {
      flaws.push_back({Harm::fatal, is_goal ? "missing-goal" : "missing-start",
                       fmt::format("the board has no {} '{}'", tile.noun, tile.character)});
    }
    check_not_repeated(board, tile.character, tile.noun, Harm::fatal,
                       is_goal ? "repeated-goal" : "repeated-start", flaws);
  }
  return flaws;
}

Flaws Inspector::check_contest_limits(const Board& board) const {
  if (contest.max_cases == 0)
    return {{Harm::error, "contest-limit", fmt::format("{} has no contest", game_.name())}};
  if (std::max(board.size.rows, board.size.cols) <= contest.max_side) return {};
  return {{Harm::error, "contest-limit",
           fmt::format("the board is {0}x{1}; the contest allows {2}x{2}", board.size.rows, board.size.cols,
                       contest.max_side)}};
}

std::vector<Element> Inspector::elements(const Board& board) const {
  const std::string hazards = game_.about().tiles_of(Role::hazard);
  std::vector<Element> found;
  for (int index = 0; index < board.size.area(); ++index) {
    if (std::ranges::count(hazards, board.tiles[index]) == 0) continue;
    found.push_back({game_.about().find_tile(board.tiles[index])->noun, 0, {board.size.cell(index)}});
  }
  return found;
}

std::vector<Element> Inspector::actors(const Board& board) const {
  const auto index = static_cast<int>(board.tiles.find_first_of(game_.about().tiles_of(Role::player)));
  return {{"player", 0, {board.size.cell(index)}}};
}

Board Inspector::without(const Board& board, const Element& element) const {
  const Declaration& about = game_.about();
  Board rest = board;
  const auto is_the_element = [&](const Piece& piece) {
    return piece.cells.front() == element.cells.front() && about.type_of(piece).noun == element.kind;
  };
  if (std::erase_if(rest.pieces, is_the_element) > 0) return rest;
  for (const Cell cell : element.cells) {
    const Tile* tile = about.find_tile(board.at(cell));
    rest.at(cell) = tile != nullptr && tile->blocks ? about.wall_tile() : about.empty_tile();
  }
  return rest;
}

}  // namespace levelsmith
