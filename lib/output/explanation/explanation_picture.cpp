#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/core/text.hpp"
#include "output/explanation/explained_level.hpp"
#include "output/pictures/card.hpp"

namespace levelsmith {
namespace poster {
namespace {

constexpr double width = 1100;
constexpr double margin = 32;
constexpr double inner_width = width - 2 * margin;
constexpr double overview_top = 100;
constexpr double overview_height = 290;
constexpr double plot_height = 270;
constexpr double scene_width = 244;
constexpr double scene_gap = 20;
constexpr double scene_text_height = 110;

constexpr Colour paper{0xf7f4ee};
constexpr Colour ink{0x262b38};
constexpr Colour faint_ink{0x656b7a};
constexpr Colour rule{0xdcd7cc};
constexpr Colour blue{0x4a7fc1};
constexpr Colour amber{0xe09a1b};
constexpr Colour red{0xc8402f};

/// A disc's area is its cell's share of the failed plays, against the worst cell's.
void draw_heat(Canvas& canvas, Size size, const std::vector<double>& heat) {
  const double most = heat.empty() ? 0 : std::ranges::max(heat);
  for (int index = 0; index < std::ssize(heat); ++index) {
    if (heat[index] <= most / 40) continue;
    const Cell cell = size.cell(index);
    canvas.shape(Path().circle({cell.col + 0.5, cell.row + 0.5}, 0.4 * std::sqrt(heat[index] / most)), red,
                 {white, 0.04});
  }
}

void draw_overview(Canvas& canvas, const ExplainedLevel& explained) {
  const Explanation& explanation = explained.explanation;
  const Level& level = explained.level;
  canvas.text(explained.title + ": " + rating_summary(explanation.rating), {margin, 26},
              {.size = 24, .colour = ink, .bold = true, .max_width = inner_width});
  canvas.text(fmt::format("{}", fmt::join(explanation.rating.tags, " · ")), {margin, 62},
              {.size = 14, .colour = faint_ink, .max_width = inner_width});
  const Rect place = fit_board(*level.game, level.board.size, {margin, overview_top, 440, overview_height});
  draw_board(canvas, *level.game, level.board, place, Medium::screen);
  draw_framed(canvas, *level.game, level.board.size, place,
              [&] { draw_heat(canvas, level.board.size, explanation.heat); });

  constexpr double left = 510;
  constexpr double bar_left = left + 135;
  const double difficulty = explanation.rating.difficulty.value_or(0);
  const double scale = 310 / std::max(30.0, difficulty);
  double top = overview_top;
  for (const auto& [factor, size, points] : explained.shown_parts()) {
    canvas.text(name_of(factor), {left, top}, {.size = 14, .colour = ink, .bold = true});
    canvas.fill(Path().rectangle({bar_left, top, std::max(1.0, points * scale), 17}), blue);
    canvas.text(fmt::format("{:.1f} ({:.0f}%)", points, difficulty > 0 ? 100 * points / difficulty : 0),
                {bar_left + points * scale + 8, top}, {.size = 14, .colour = ink});
    canvas.text(explained.finding(factor), {bar_left, top + 21}, {.size = 13, .colour = faint_ink});
    top += 44;
  }
  if (!explanation.mistakes.empty()) {
    canvas.text("The red discs show where players go wrong, and how often.", {left, top + 4},
                {.size = 13, .colour = faint_ink});
  }
}

void draw_legend(Canvas& canvas, Point at) {
  for (const auto& [colour, label] : {std::pair{blue, "a choice"},
                                      {amber, "a turn away from the goal"},
                                      {red, "beside a trap"},
                                      {ink, "a point of no return"}}) {
    if (colour.rgb == red.rgb) {
      canvas.fill(Path().circle(at + Point{6, 8}, 4), colour);
    } else {
      canvas.fill(Path().rectangle({at.x + (colour.rgb == ink.rgb ? 5 : 0), at.y + 2,
                                    colour.rgb == ink.rgb ? 2.0 : 12.0, 12}),
                  colour);
    }
    at.x += 44 + canvas.text(label, at + Point{18, 0}, {.size = 13, .colour = faint_ink}).width;
  }
}

void draw_plot(Canvas& canvas, const ExplainedLevel& explained, double top) {
  const Explanation& explanation = explained.explanation;
  const Rect plot{margin + 48, top + 12, inner_width - 48, plot_height - 110};
  const std::vector<RouteStep>& steps = explanation.steps;
  const int most_bits =
      std::max(2, static_cast<int>(std::ceil(std::ranges::max(steps, {}, &RouteStep::bits).bits)));
  for (int bits = 0; bits <= most_bits; ++bits) {
    const double y = plot.bottom() - plot.height * bits / most_bits;
    canvas.stroke(Path().move({plot.x, y}).line({plot.right(), y}), {rule});
    canvas.text(counted(bits, "bit"), {plot.x - 8, y - 8},
                {.size = 12, .colour = faint_ink, .align = Align::right});
  }
  const double pitch = std::min(60.0, plot.width / static_cast<double>(steps.size()));
  const std::size_t moves_per_number = 5 * (steps.size() / 100 + 1);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const RouteStep& step = steps[i];
    const double x = plot.x + pitch * (static_cast<double>(i) + 0.5);
    const double height = plot.height * step.bits / most_bits;
    const double bar = std::max(1.0, 0.7 * pitch);
    if (height > 0) {
      canvas.fill(Path().rectangle({x - bar / 2, plot.bottom() - height, bar, height}),
                  step.is_counter_move ? amber : blue);
    }
    if (step.is_beside_trap)
      canvas.fill(Path().circle({x, plot.bottom() - height - 8}, std::clamp(bar / 2, 1.5, 4.0)), red);
    if (step.is_point_of_no_return) canvas.fill(Path().rectangle({x - 1, plot.bottom() + 2, 2, 8}), ink);
    const TextStyle label{.size = 12, .colour = faint_ink, .align = Align::centre};
    if (pitch >= 8) canvas.text(std::string(1, explained.letter_of(i)), {x, plot.bottom() + 12}, label);
    if ((i + 1) % moves_per_number == 0) canvas.text(std::to_string(i + 1), {x, plot.bottom() + 30}, label);
  }
  draw_legend(canvas, {plot.x, plot.bottom() + 58});
}

void draw_move_arrow(Canvas& canvas, const Scene& scene, Colour colour) {
  const Point centre{scene.mover.col + 0.5, scene.mover.row + 0.5};
  if (!scene.direction) return canvas.stroke(Path().circle(centre, 0.62), {colour, 0.16});
  // Up is the first direction, and the arrow is drawn that way.
  const Placed placed(canvas, {.origin = centre, .turns = index_of(*scene.direction) / 4.0});
  canvas.shape(Path().polygon({{0, -1.4},
                               {0.45, -0.85},
                               {0.17, -0.85},
                               {0.17, -0.45},
                               {-0.17, -0.45},
                               {-0.17, -0.85},
                               {-0.45, -0.85}}),
               colour, {white, 0.08});
}

double scene_board_height(const Level& level) {
  return std::max(80.0, fit_board(*level.game, level.board.size, {0, 0, scene_width, scene_width}).height);
}

/// Of a board too large to read in the box, the part around the mover.
void draw_scene(Canvas& canvas, const Game& game, const Scene& scene, Rect box, Colour colour) {
  constexpr double least_cell = 8;
  constexpr double enlarged_cell = 18;
  const Rect bounds = game.artist().bounds(scene.board.size);
  Rect place = fit_board(game, scene.board.size, box);
  place.x = box.x;
  if (place.width < least_cell * bounds.width) {
    const Point mover =
        Point{scene.mover.col + 0.5 - bounds.x, scene.mover.row + 0.5 - bounds.y} * enlarged_cell;
    place = {box.centre().x - mover.x, box.centre().y - mover.y, bounds.width * enlarged_cell,
             bounds.height * enlarged_cell};
  }
  const Placed clipped(canvas, {});
  canvas.clip(Path().rectangle(box, 4));
  draw_board(canvas, game, scene.board, place, Medium::screen);
  draw_framed(canvas, game, scene.board.size, place, [&] { draw_move_arrow(canvas, scene, colour); });
}

void draw_scenes(Canvas& canvas, const Level& level, std::string_view heading,
                 const std::vector<Scene>& scenes, Colour colour, double top) {
  if (scenes.empty()) return;
  canvas.text(heading, {margin, top}, {.size = 16, .colour = ink, .bold = true});
  Rect box{margin, top + 30, scene_width, scene_board_height(level)};
  for (const Scene& scene : scenes) {
    draw_scene(canvas, *level.game, scene, box, colour);
    canvas.text(scene.heading, {box.x, box.bottom() + 8}, {.size = 13, .colour = ink, .bold = true});
    canvas.text(fmt::format("{}", fmt::join(scene.remarks, "; ")), {box.x, box.bottom() + 27},
                {.size = 12, .colour = faint_ink, .max_width = scene_width, .max_lines = 3});
    box.x += scene_width + scene_gap;
  }
}

Picture picture_of(const ExplainedLevel& explained) {
  const double route_top = overview_top + overview_height + 24;
  const double row_height = scene_board_height(explained.level) + scene_text_height;
  const Explanation& explanation = explained.explanation;
  const double keys_top = route_top + 40 + (explanation.route.empty() ? 0 : plot_height);
  const double mistakes_top = keys_top + (explanation.key_steps.empty() ? 0 : row_height);
  const Extent extent{width, mistakes_top + (explanation.mistakes.empty() ? 0 : row_height)};
  const auto draw = [=, &explained](Canvas& canvas) {
    canvas.fill(Path().rectangle({0, 0, extent.width + 1, extent.height + 1}), paper);
    draw_overview(canvas, explained);
    canvas.text(explained.route_summary(), {margin, route_top}, {.size = 16, .colour = ink, .bold = true});
    if (explained.explanation.route.empty()) return;
    draw_plot(canvas, explained, route_top + 36);
    draw_scenes(canvas, explained.level, "Key moves", explained.key_scenes(), ink, keys_top);
    draw_scenes(canvas, explained.level, "Where players go wrong", explained.mistake_scenes(), red,
                mistakes_top);
  };
  return {extent, draw, explained.title + ": " + rating_summary(explanation.rating)};
}

}  // namespace
}  // namespace poster

Picture explanation_picture(const ExplainedLevel& explained) {
  return poster::picture_of(explained);
}

}  // namespace levelsmith
