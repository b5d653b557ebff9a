#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/actor_name.hpp"
#include "games/inspector.hpp"
#include "pack/booklet_pages.hpp"

namespace levelsmith::booklet {

namespace {

constexpr int arrows_per_group = 5;

// In points.
constexpr double solution_line_height = 16;
constexpr double solution_gap = 12;
constexpr double solution_label_width = 88;
constexpr double arrow_group_width = 68;

/// A few moves of one bird.
struct ArrowGroup {
  /// The bird's letter, where it changes.
  std::string mover;
  std::string arrows;
};

struct SolutionLine {
  std::size_t level = 0;
  /// Counted within the solution.
  std::size_t number = 0;
  double top = 0;
  std::vector<ArrowGroup> groups;
};

std::vector<ArrowGroup> arrow_groups(const RatedLevel& rated) {
  constexpr std::array arrows{"↑", "→", "↓", "←"};
  const Level& level = rated.level;
  const bool names_movers = level.game->inspector().actors(level.board).size() > 1;
  const Moves& moves = rated.rating.answer.moves;
  std::vector<ArrowGroup> groups;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const bool switches = i == 0 || moves[i].actor != moves[i - 1].actor;
    if (switches || count_characters(groups.back().arrows) == arrows_per_group) groups.emplace_back();
    if (switches && names_movers)
      groups.back().mover = name_of_actor(*level.game, level.board, moves[i].actor);
    groups.back().arrows += arrows[index_of(moves[i].direction)];
  }
  return groups;
}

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
    canvas.text(arrows, {left, line.top - 0.5}, {.size = 12, .colour = ink});
    left += arrow_group_width;
  }
}

}  // namespace

std::vector<Page> solution_pages(const Pack& pack, Rect body) {
  const auto per_line = static_cast<std::size_t>((body.width - solution_label_width) / arrow_group_width);
  std::vector<std::vector<SolutionLine>> layout(1);
  double top = body.y;
  for (std::size_t level = 0; level < pack.levels.size(); ++level) {
    const std::vector<ArrowGroup> groups = arrow_groups(pack.levels[level]);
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
