#include "games/snakebird/design/counts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/game/design_tools.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

constexpr int longest_drawn_bird = 32;

int count_tiles(const Board& board, char tile) {
  return static_cast<int>(std::ranges::count(board.tiles, tile));
}

/// A level keeps its pieces, and a template those kinds that it shows.
void follow_start(const BoardSpec& spec, Stock& usual) {
  const Board& start = *spec.start;
  const auto follow = [&](Range<int>& range, int count) {
    if (count > 0 || spec.start_is_level) range = {count, count};
  };
  follow(usual.birds, start.count(bird_piece));
  follow(usual.blocks, start.count(block_piece));
  follow(usual.fruit, start.count(fruit_piece));
  follow(usual.portals, (count_tiles(start, portal) + 1) / 2);
  if (start.count(bird_piece) > 0) usual.bird_length = {start.size.area(), 0};
  for (const Piece& piece : start.pieces) {
    if (piece.kind != bird_piece) continue;
    const int length = static_cast<int>(piece.cells.size());
    usual.bird_length = {std::min(*usual.bird_length.low, length), std::max(*usual.bird_length.high, length)};
  }
}

void provide_for(std::string_view tag, Stock& stock) {
  const auto need = [&](Range<int>& range, int least, std::string_view option) {
    if (range.high && *range.high < least) {
      throw InputError(fmt::format("--tag {} needs {} {} or more", tag, option, least));
    }
    range.low = std::max(range.low.value_or(0), least);
  };
  if (tag == "needs-teamwork") need(stock.birds, 2, "--birds");
  if (tag == "needs-portal") need(stock.portals, 1, "--portals");
  if (tag == "fruit-as-step") need(stock.fruit, 1, "--fruit");
  if (tag == "fruit-order") need(stock.fruit, 2, "--fruit");
  if (tag == "needs-push" && stock.blocks.high == 0) need(stock.birds, 2, "--birds");
  if (tag == "needs-push" && stock.blocks.high != 0 && stock.birds.low.value_or(1) < 2) {
    need(stock.blocks, 1, "--blocks");
  }
}

}  // namespace

UpperBounds complete_stock(BoardSpec& spec, const Purpose& purpose, bool classic) {
  Stock& stock = spec.stock;
  for (const std::string_view tag : purpose.tags) provide_for(tag, stock);
  const int area = spec.size().area();
  const int extras = classic ? 1 : 0;
  const bool has_company = stock.birds.low > 1;
  Stock usual{.birds = {1, purpose.expert ? 2 : 1},
              .bird_length = {area < 30 || has_company ? 2 : 3, has_company ? 3 : 4},
              .fruit = {has_company || classic || area < 30 ? 0 : 1, has_company || classic ? 2 : 3},
              .blocks = {0, extras},
              .portals = {0, extras}};
  if (spec.start) follow_start(spec, usual);
  // Without a level to follow, there are as many birds and blocks as have letters.
  close_range(stock.birds, "--birds", usual.birds, {1, std::max(3 + extras, *usual.birds.high)});
  close_range(stock.bird_length, "--bird-length", usual.bird_length,
              {1, std::max(longest_drawn_bird, *usual.bird_length.high)});
  close_range(stock.fruit, "--fruit", usual.fruit, {0, max_fruit});
  close_range(stock.blocks, "--blocks", usual.blocks, {0, std::max(10 * extras, *usual.blocks.high)});
  close_range(stock.portals, "--portals", usual.portals, {0, extras});
  close_range(stock.hazards, "--hazards", {0, area}, {0, area});

  constexpr int exit_and_ground = 2;
  require_room(spec, max_side,
               *stock.birds.low * *stock.bird_length.low + *stock.fruit.low + *stock.blocks.low +
                   2 * *stock.portals.low + *stock.hazards.low + exit_and_ground);
  if (spec.size().rows < 2) throw InputError("a bird needs ground to stand on, so a board needs two rows");
  return {.branching = (*stock.bird_length.low == 1 ? 4.0 : 3.0) * *stock.birds.high};
}

bool has_stock(const Stock& stock, const Board& board) {
  std::array<int, 3> counts{};
  for (const Piece& piece : board.pieces) {
    ++counts[static_cast<int>(piece.kind)];
    if (piece.kind == bird_piece && !stock.bird_length.contains(static_cast<int>(piece.cells.size()))) {
      return false;
    }
  }
  const auto count = [&](PieceKind kind) { return counts[static_cast<int>(kind)]; };
  return stock.birds.contains(count(bird_piece)) && stock.blocks.contains(count(block_piece)) &&
         stock.fruit.contains(count(fruit_piece)) && stock.hazards.contains(count_tiles(board, spike)) &&
         stock.portals.contains(board.tiles.find(portal) == std::string::npos ? 0 : 1);
}

}  // namespace levelsmith::snakebird
