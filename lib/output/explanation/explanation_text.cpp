#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "engine/core/text.hpp"
#include "engine/game/legend.hpp"
#include "output/explanation/explained_level.hpp"
#include "output/pictures/terminal_board.hpp"

namespace levelsmith {
namespace {

/// What one column of the plot stands for: a move or, on a long route, the most of several.
std::vector<RouteStep> plot_columns(std::span<const RouteStep> steps, std::size_t moves_per_column) {
  std::vector<RouteStep> columns((steps.size() + moves_per_column - 1) / moves_per_column);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    RouteStep& column = columns[i / moves_per_column];
    column.bits = std::max(column.bits, steps[i].bits);
    column.is_counter_move |= steps[i].is_counter_move;
    column.is_beside_trap |= steps[i].is_beside_trap;
    column.is_point_of_no_return |= steps[i].is_point_of_no_return;
  }
  return columns;
}

class ExplanationWriter {
 public:
  ExplanationWriter(const ExplainedLevel& explained, int columns, bool coloured)
      : explained_(explained), explanation_(explained.explanation), columns_(columns), coloured_(coloured) {}

  std::string write() && {
    const Rating& rating = explanation_.rating;
    line(bold(terminal_safe(explained_.title) + ": " + rating_summary(rating)));
    if (!rating.tags.empty()) line(fmt::format("{}", fmt::join(rating.tags, " ")));
    line("");
    write_board();
    write_factors();
    write_scenes("Where players go wrong", explained_.mistake_scenes());
    line("");
    line(explained_.route_summary());
    if (!explanation_.route.empty()) {
      line(explained_.moves_text(explanation_.route));
      write_plot();
      write_scenes("Key moves", explained_.key_scenes());
    }
    return std::move(text_);
  }

 private:
  static constexpr int label_width = 11;

  void line(std::string_view text) { (text_ += trimmed_right(text)) += '\n'; }
  [[nodiscard]] std::string bold(const std::string& text) const {
    return coloured_ ? "\x1b[1m" + text + "\x1b[0m" : text;
  }

  /// Beside it, the heat map: each cell's share of the failed plays, in tenths.
  void write_board() {
    const Level& level = explained_.level;
    std::vector<Lines> blocks{board_lines(*level.game, level.board, {.coloured = coloured_})};
    if (!explanation_.mistakes.empty()) {
      Lines& map = blocks.emplace_back(level.board.size.rows);
      const Declaration& about = level.game->about();
      for (int index = 0; index < level.board.size.area(); ++index) {
        const double share = explanation_.heat[index];
        const Tile* tile = tile_at(about, level.board, level.board.size.cell(index));
        const char plain = tile != nullptr && tile->role == Role::wall ? '#' : '.';
        std::string& row = map[level.board.size.cell(index).row];
        row += share < 0.01   ? plain
               : share < 0.05 ? '+'
                              : static_cast<char>('0' + std::min(9L, std::lround(10 * share)));
        if (coloured_) row += ' ';
      }
      map.emplace_back("tenths of the failed plays that go wrong there; + is fewer");
    }
    for (const std::string& row : side_by_side(blocks, columns_)) line(row);
  }

  void write_factors() {
    const std::vector<Explanation::Part> parts = explained_.shown_parts();
    if (parts.empty()) return;
    const double difficulty = *explanation_.rating.difficulty;
    line("");
    line(bold("factor         points  share"));
    for (const auto& [factor, size, points] : parts) {
      line(fmt::format("{:14} {:6.1f} {:5.0f}%  {}", name_of(factor), points,
                       difficulty > 0 ? 100 * points / difficulty : 0, explained_.finding(factor)));
    }
  }

  void write_bars(const std::vector<RouteStep>& columns) {
    static constexpr auto blocks =
        std::to_array<std::string_view>({" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"});
    const double highest = std::ranges::max(columns, {}, &RouteStep::bits).bits;
    // A row to each bit, so that the plots of different levels can be compared.
    for (int bits = std::max(1, static_cast<int>(std::ceil(highest))); bits > 0; --bits) {
      std::string row = fmt::format("{:>{}} ", counted(bits, "bit"), label_width - 1);
      for (const RouteStep& column : columns)
        row += blocks[std::clamp(std::lround(8 * (column.bits - bits + 1)), 0L, 8L)];
      line(row);
    }
  }

  void write_marks(std::string_view label, const std::vector<RouteStep>& columns, bool RouteStep::* has,
                   char mark) {
    if (std::ranges::none_of(columns, has)) return;
    std::string row = fmt::format("{:>{}} ", label, label_width - 1);
    for (const RouteStep& column : columns) row += column.*has ? mark : ' ';
    line(row);
  }

  void write_plot() {
    const std::size_t room = std::max(20, columns_ - label_width);
    const std::size_t moves_per_column = (explanation_.steps.size() + room - 1) / room;
    const std::vector<RouteStep> columns = plot_columns(explanation_.steps, moves_per_column);
    line("");
    line(bold(moves_per_column == 1
                  ? "Difficulty along the route"
                  : fmt::format("Difficulty along the route, {} moves to a column", moves_per_column)));
    write_bars(columns);
    std::string moves(label_width, ' ');
    std::string ruler = fmt::format("{:>{}} ", "move", label_width - 1);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      moves += moves_per_column == 1 ? explained_.letter_of(i) : '-';
      const std::string number = std::to_string(i * moves_per_column + 1);
      if (i % 10 == 0 && i + number.size() <= room) ruler += fmt::format("{:10}", number);
    }
    line(moves);
    line(ruler);
    write_marks("counter", columns, &RouteStep::is_counter_move, '<');
    write_marks("trap", columns, &RouteStep::is_beside_trap, '!');
    write_marks("no return", columns, &RouteStep::is_point_of_no_return, '|');
  }

  /// Of a large board, the part around the mover.
  static std::pair<Cell, Size> window_of(const Scene& scene) {
    const Size whole = scene.board.size;
    const Size part{std::min(whole.rows, 20), std::min(whole.cols, 30)};
    return {{std::clamp(scene.mover.row - part.rows / 2, 0, whole.rows - part.rows),
             std::clamp(scene.mover.col - part.cols / 2, 0, whole.cols - part.cols)},
            part};
  }

  void write_scenes(const std::string& heading, const std::vector<Scene>& scenes) {
    if (scenes.empty()) return;
    std::vector<Lines> blocks;
    for (const Scene& scene : scenes) {
      Lines& block = blocks.emplace_back(board_lines(*explained_.level.game, scene.board,
                                                     {.coloured = coloured_,
                                                      .highlighted = {scene.mover},
                                                      .in_play = coloured_,
                                                      .window = window_of(scene)}));
      block.insert(block.begin(), scene.heading);
      block.insert(block.end(), scene.remarks.begin(), scene.remarks.end());
    }
    line("");
    line(bold(heading));
    for (const std::string& row : side_by_side(blocks, columns_)) line(row);
  }

  const ExplainedLevel& explained_;
  const Explanation& explanation_;
  int columns_;
  bool coloured_;
  std::string text_;
};

}  // namespace

std::string explanation_text(const ExplainedLevel& explained, int columns, bool coloured) {
  return ExplanationWriter(explained, columns, coloured).write();
}

}  // namespace levelsmith
