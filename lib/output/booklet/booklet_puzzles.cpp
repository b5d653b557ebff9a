#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "output/booklet/booklet_pages.hpp"
#include "output/pictures/card.hpp"

namespace levelsmith::booklet {

namespace {

// In points.
constexpr double smallest_cell = 14;
constexpr double largest_cell = 34;
constexpr double puzzle_gap = 20;
constexpr double puzzle_heading_height = 31;

Rect puzzle_slot(Rect body, Size grid, int index) {
  const double width = (body.width - puzzle_gap * (grid.cols - 1)) / grid.cols;
  const double height = (body.height - puzzle_gap * (grid.rows - 1)) / grid.rows;
  const Cell cell = grid.cell(index);
  return {body.x + cell.col * (width + puzzle_gap), body.y + cell.row * (height + puzzle_gap), width, height};
}

/// At the slot's top left, under the heading.
Rect puzzle_place(const Level& level, Rect slot) {
  const Rect bounds = level.game->artist().bounds(level.board.size);
  const double cell = std::min(
      {slot.width / bounds.width, (slot.height - puzzle_heading_height) / bounds.height, largest_cell});
  return {slot.x, slot.y + puzzle_heading_height, bounds.width * cell, bounds.height * cell};
}

/// The fullest page on which the next levels' cells stay large enough to read.
Size densest_grid(std::span<const RatedLevel> levels, Rect body) {
  for (const Size grid : {Size{3, 2}, Size{2, 2}, Size{3, 1}, Size{2, 1}}) {
    const auto is_legible = [&](const RatedLevel& rated) {
      const Rect bounds = rated.level.game->artist().bounds(rated.level.board.size);
      return puzzle_place(rated.level, puzzle_slot(body, grid, 0)).width >= smallest_cell * bounds.width;
    };
    if (std::ranges::all_of(levels.first(std::min<std::size_t>(grid.area(), levels.size())), is_legible))
      return grid;
  }
  return {1, 1};
}

void draw_puzzle(Canvas& canvas, const Pack& pack, std::size_t index, Rect slot) {
  const RatedLevel& rated = pack.levels[index];
  const Level& level = rated.level;
  const Extent number =
      canvas.text(std::to_string(index + 1), {slot.x, slot.y - 1}, {.size = 23, .colour = ink, .bold = true});
  const double left = slot.x + number.width + 8;
  const Band band = band_of_level(rated);
  double facts_left = left;
  canvas.text(level.name.empty() ? level.game->about().title : level.name, {left, slot.y + 1.5},
              {.size = 9.5, .colour = ink, .bold = true, .max_width = slot.right() - left});
  for (const Band dot : all_bands) {
    canvas.shape(Path().circle({facts_left + 2.6, slot.y + 19.3}, 2.3), dot <= band ? ink : white,
                 {ink, 0.6});
    facts_left += 6.6;
  }
  std::string facts = fmt::format("{} · par {}", name_of(band), rated.rating.answer.best_length());
  if (rated.rating.answer.status == Status::solvable) facts += " (best known)";
  if (!level.name.empty() && pack.games().size() > 1)
    facts += fmt::format(" · {}", level.game->about().title);
  if (!pack.dates.empty()) facts += " · " + pack.dates[index];
  if (!level.author.empty()) facts += " · by " + level.author;
  canvas.text(facts, {facts_left + 3, slot.y + 14.5},
              {.size = 8, .colour = quiet_ink, .max_width = slot.right() - facts_left - 3});
  std::string words = level.text;
  if (pack.opens_world(index) && pack.theme.world_intros.contains(pack.worlds[index]))
    words = trimmed(pack.theme.world_intros.at(pack.worlds[index]) + ' ' + words);
  std::ranges::replace(words, '\n', ' ');
  if (!words.empty()) {
    const Extent taken = canvas.text(words, {slot.x, slot.y + puzzle_heading_height - 2},
                                     {.size = 8.5, .colour = ink, .max_width = slot.width, .max_lines = 6});
    slot.y += taken.height + 3;
    slot.height -= taken.height + 3;
  }
  draw_board(canvas, *level.game, level.board, puzzle_place(level, slot), Medium::paper);
}

}  // namespace

std::vector<Page> puzzle_pages(const Pack& pack, std::size_t begin, std::size_t end, Rect body) {
  std::vector<Page> pages;
  for (std::size_t first = begin; first < end;) {
    const Size grid = densest_grid(std::span(pack.levels).subspan(first, end - first), body);
    const std::size_t next = std::min(first + grid.area(), end);
    pages.emplace_back([=, &pack](Canvas& canvas) {
      for (std::size_t i = first; i < next; ++i) {
        draw_puzzle(canvas, pack, i, puzzle_slot(body, grid, static_cast<int>(i - first)));
      }
    });
    first = next;
  }
  return pages;
}

}  // namespace levelsmith::booklet
