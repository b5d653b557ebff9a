#include <algorithm>

#include "engine/core/text.hpp"
#include "output/booklet/booklet_pages.hpp"
#include "output/pictures/move_arrows.hpp"

namespace levelsmith::booklet {

namespace {

constexpr std::size_t arrows_per_group = 5;

// In points.
constexpr double solution_line_height = 16;
constexpr double solution_gap = 10;
constexpr double solution_label_width = 88;
constexpr double arrow_pitch = 12.5;
constexpr double arrow_group_width = 82;

struct SolutionLine {
  std::size_t level = 0;
  /// Counted within the solution.
  std::size_t number = 0;
  double top = 0;
  std::vector<ArrowGroup> groups;
};

void draw_solution_line(Canvas& canvas, const Pack& pack, const SolutionLine& line, Rect body) {
  if (line.number == 0) {
    const double rule = line.top - solution_gap / 2 - 1.5;
    if (line.top > body.y) canvas.stroke(Path().move({body.x, rule}).line({body.right(), rule}), hairline);
    canvas.text(std::to_string(line.level + 1), {body.x, line.top},
                {.size = 11, .colour = ink, .bold = true});
    canvas.text(counted(pack.levels[line.level].rating.answer.moves.size(), "move"),
                {body.x + solution_label_width - 10, line.top + 2.5},
                {.size = 8, .colour = quiet_ink, .align = Align::right});
  }
  double left = body.x + solution_label_width + 12;
  for (const auto& [mover, arrows] : line.groups) {
    canvas.text(mover, {left - 2, line.top + 1},
                {.size = 9.5, .colour = ink, .bold = true, .align = Align::right});
    for (std::size_t i = 0; i < arrows.size(); ++i) {
      canvas.text(arrows[i], {left + arrow_pitch * static_cast<double>(i), line.top - 0.5},
                  {.size = 12, .colour = ink, .bold = true});
    }
    left += arrow_group_width;
  }
}

}  // namespace

std::vector<Page> solution_pages(const Pack& pack, Rect body) {
  const auto per_line = static_cast<std::size_t>((body.width - solution_label_width) / arrow_group_width);
  std::vector<std::vector<SolutionLine>> layout(1);
  double top = body.y;
  for (std::size_t level = 0; level < pack.levels.size(); ++level) {
    const RatedLevel& rated = pack.levels[level];
    const std::vector<ArrowGroup> groups =
        arrow_groups(*rated.level.game, rated.level.board, rated.rating.answer.moves, arrows_per_group);
    const std::size_t lines = (groups.size() + per_line - 1) / per_line;
    for (std::size_t number = 0; number < lines; ++number) {
      // Only a long solution is split between pages.
      const std::size_t kept_together = number == 0 ? std::min<std::size_t>(lines, 8) : 1;
      if (top + solution_line_height * static_cast<double>(kept_together) > body.bottom()) {
        layout.emplace_back();
        top = body.y;
      }
      const auto rest = std::span(groups).subspan(number * per_line);
      const auto shown = rest.first(std::min(per_line, rest.size()));
      layout.back().push_back({level, number, top, {shown.begin(), shown.end()}});
      top += solution_line_height;
    }
    top += solution_gap;
  }
  std::vector<Page> pages;
  pages.reserve(layout.size());
  for (const auto& lines : layout) {
    pages.emplace_back([&pack, lines, body](Canvas& canvas) {
      for (const SolutionLine& line : lines) draw_solution_line(canvas, pack, line, body);
    });
  }
  return pages;
}

}  // namespace levelsmith::booklet
