#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/core/error.hpp"
#include "engine/game/designer.hpp"
#include "games/snakebird/design/placer.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

using Counts = std::vector<Range<int>>;

constexpr int longest_drawn_bird = 32;

int count_tiles(const Board& board, char tile) {
  return static_cast<int>(std::ranges::count(board.tiles, tile));
}

/// A level keeps its pieces, and a template those kinds that it shows.
void follow_start(const BoardSpec& spec, Counts& usual) {
  const Board& start = *spec.start;
  const auto follow = [&](Range<int>& range, int count) {
    if (count > 0 || spec.start_is_level) range = {count, count};
  };
  follow(usual[bird_count], start.count(bird_piece));
  follow(usual[block_count], start.count(block_piece));
  follow(usual[fruit_count], start.count(fruit_piece));
  follow(usual[portal_pairs], (count_tiles(start, portal) + 1) / 2);
  if (start.count(bird_piece) > 0) usual[bird_length] = {start.size.area(), 0};
  for (const Piece& piece : start.pieces) {
    if (piece.kind != bird_piece) continue;
    const int length = static_cast<int>(piece.cells.size());
    usual[bird_length] = {std::min(*usual[bird_length].low, length),
                          std::max(*usual[bird_length].high, length)};
  }
}

void provide_for(std::string_view tag, BoardSpec& spec) {
  Counts& counts = spec.counts;
  const auto need = [&](Range<int>& range, int least, std::string_view option) {
    if (range.high && *range.high < least) {
      throw InputError(fmt::format("--tag {} needs {} {} or more", tag, option, least));
    }
    range.low = std::max(range.low.value_or(0), least);
  };
  if (tag == "needs-teamwork" || tag == "bird-as-tool") need(counts[bird_count], 2, "--birds");
  if (tag == "needs-portal" || tag == "portal-as-tool") need(counts[portal_pairs], 1, "--portals");
  if (tag == "block-as-tool") need(counts[block_count], 1, "--blocks");
  if (tag == "spike-as-tool") need(spec.hazards, 1, "--hazards");
  if (tag == "fruit-as-step") need(counts[fruit_count], 1, "--fruit");
  if (tag == "fruit-order") need(counts[fruit_count], 2, "--fruit");
  if (tag == "needs-push" && counts[block_count].high == 0) need(counts[bird_count], 2, "--birds");
  if (tag == "needs-push" && counts[block_count].high != 0 && counts[bird_count].low.value_or(1) < 2) {
    need(counts[block_count], 1, "--blocks");
  }
}

/// Closes a count that was left open, as near to a number as its lower end allows.
void settle(Range<int>& range, int count) {
  if (range.high) return;
  count = std::max(count, range.low.value_or(0));
  range = {count, count};
}

/// A piece whose use is not wanted would only be in the way.
void leave_out(std::string_view tag, Counts& counts) {
  if (tag == "needs-teamwork" || tag == "bird-as-tool") settle(counts[bird_count], 1);
  if (tag == "needs-portal" || tag == "portal-as-tool") settle(counts[portal_pairs], 0);
  if (tag == "needs-push" || tag == "block-as-tool") settle(counts[block_count], 0);
}

/// Pairs with a block or long birds take several times as long to make, so a run of pairs alone has fewer
/// than a whole mix.
void draw_extras(const Purpose& purpose, bool is_whole_mix, Counts& counts) {
  constexpr double easy = 20;
  const int birds = *counts[bird_count].high;
  // A game's first levels are mostly plain.
  const int roll = purpose.random->below(purpose.difficulty < easy ? 250 : 100);
  const bool may_add =
      roll < 100 && birds <= 2 && !(counts[block_count].low > 0 || counts[portal_pairs].low > 0);
  const int pairs_with_a_block = is_whole_mix ? 18 : 3;
  const bool has_block = may_add && roll < (birds == 1 ? 60 : pairs_with_a_block);
  const bool has_portals = may_add && roll >= (birds == 1 ? 80 : 88);
  settle(counts[block_count], has_block ? 1 : 0);
  settle(counts[portal_pairs], has_portals ? 1 : 0);
}

/// Past its first levels the commercial game mostly has two or three birds, and now and then a block or a
/// portal. They are drawn for a whole level, as a search among boards would favour those that are easiest to
/// solve.
void draw_company(const Purpose& purpose, int area, Counts& counts) {
  constexpr double medium = 40;
  Random& random = *purpose.random;
  const bool is_whole_mix = !counts[bird_count].high;
  const int roll = random.below(100);
  const bool has_company = area >= 36 && roll >= (purpose.difficulty < medium ? 70 : 23);
  const bool has_three = roll >= 92 && purpose.difficulty >= medium && area >= 64;
  settle(counts[bird_count], !has_company ? 1 : has_three ? 3 : 2);
  const int birds = *counts[bird_count].high;
  draw_extras(purpose, is_whole_mix, counts);
  const bool is_plain = counts[block_count].high == 0 && counts[portal_pairs].high == 0;
  settle(counts[fruit_count], random.between(0, 1) + (birds == 1 && is_plain ? 1 : 0));
  if (!counts[bird_length].is_everything() || area < 64) return;
  // A search settles on the shortest birds that it may have.
  if (birds == 1) counts[bird_length] = {random.between(3, 4), 5};
  const bool has_few_pieces = is_plain && counts[fruit_count].high == 0;
  if (birds == 2 && (has_few_pieces || (is_whole_mix && counts[block_count].high == 0 && random.chance(0.5))))
    counts[bird_length] = {3, 4};
}

/// Each piece that moves multiplies the states.
std::uint64_t usual_states(const Counts& counts) {
  const int doublings = std::max(0, 2 * (*counts[bird_count].high - 1) + *counts[block_count].high - 1);
  return UpperBounds{}.usual_states << std::min(doublings, 4);
}

}  // namespace

UpperBounds complete_counts(BoardSpec& spec, const Purpose& purpose, bool classic) {
  Counts& counts = spec.counts;
  // A board has one pair of portals at most, so 1 and 2 can only mean the same.
  Range<int>& pairs = counts[portal_pairs];
  if (!pairs.is_everything())
    pairs = {pairs.low == 2 ? 1 : pairs.low.value_or(0), std::min(pairs.high.value_or(1), 1)};
  for (const std::string_view tag : purpose.tags) provide_for(tag, spec);
  if (!spec.start) {
    for (const std::string_view tag : purpose.without_tags) leave_out(tag, counts);
  }
  if (spec.has_free_size && purpose.random != nullptr && !purpose.is_lesson) {
    constexpr std::array<Size, 5> sizes{{{7, 11}, {8, 10}, {8, 12}, {9, 9}, {11, 7}}};
    spec.free = FreeCells(purpose.random->pick(sizes));
  }
  const int area = spec.size().area();
  const int extras = classic ? 1 : 0;
  if (classic && purpose.random != nullptr && !purpose.is_lesson && !spec.start)
    draw_company(purpose, area, counts);
  const bool has_company = counts[bird_count].low > 1;
  Counts usual(counts.size(), {0, extras});
  usual[bird_count] = {1, purpose.expert ? 2 : 1};
  usual[bird_length] = {area < 30 || has_company ? 2 : 3, has_company ? 3 : 4};
  usual[fruit_count] = {has_company || classic || area < 30 ? 0 : 1, has_company || classic ? 2 : 3};
  if (purpose.is_lesson) usual[fruit_count] = usual[block_count] = usual[portal_pairs] = {0, 0};
  if (spec.start) follow_start(spec, usual);
  // Without a level to follow, there are as many birds and blocks as have letters.
  close_range(counts[bird_count], "--birds", usual[bird_count],
              {1, std::max(3 + extras, *usual[bird_count].high)});
  close_range(counts[bird_length], "--bird-length", usual[bird_length],
              {1, std::max(longest_drawn_bird, *usual[bird_length].high)});
  close_range(counts[fruit_count], "--fruit", usual[fruit_count], {0, max_fruit});
  close_range(counts[block_count], "--blocks", usual[block_count],
              {0, std::max(10 * extras, *usual[block_count].high)});
  close_range(counts[portal_pairs], "--portals", usual[portal_pairs], {0, extras});
  close_range(spec.hazards, "--hazards",
              {0, purpose.is_lesson && spec.hazards.low.value_or(0) == 0 ? 0 : area}, {0, area});

  constexpr int exit_and_ground = 2;
  require_room(spec, max_side,
               *counts[bird_count].low * *counts[bird_length].low + *counts[fruit_count].low +
                   *counts[block_count].low + 2 * *counts[portal_pairs].low + *spec.hazards.low +
                   exit_and_ground);
  if (spec.size().rows < 2) throw InputError("a bird needs ground to stand on, so a board needs two rows");
  return {.branching = (*counts[bird_length].low == 1 ? 4.0 : 3.0) * *counts[bird_count].high,
          .usual_states = usual_states(counts)};
}

bool has_counts(const BoardSpec& spec, const Board& board) {
  const Counts& counts = spec.counts;
  std::array<int, 3> pieces{};
  for (const Piece& piece : board.pieces) {
    ++pieces[static_cast<int>(piece.kind)];
    if (piece.kind == bird_piece && !counts[bird_length].contains(static_cast<int>(piece.cells.size()))) {
      return false;
    }
  }
  const auto count = [&](PieceKind kind) { return pieces[static_cast<int>(kind)]; };
  return counts[bird_count].contains(count(bird_piece)) && counts[block_count].contains(count(block_piece)) &&
         counts[fruit_count].contains(count(fruit_piece)) &&
         spec.hazards.contains(count_tiles(board, spike)) &&
         (board.tiles.find(portal) == std::string::npos
              ? counts[portal_pairs].contains(0)
              : counts[portal_pairs].contains(1) || counts[portal_pairs].contains(2));
}

}  // namespace levelsmith::snakebird
