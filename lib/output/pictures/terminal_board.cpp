#include "output/pictures/terminal_board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {

namespace {

constexpr int block_gap = 4;

/// The part of a board that is shown.
struct Peephole {
  Cell corner;
  Size size;

  [[nodiscard]] Cell on_board(int index) const {
    const Cell cell = size.cell(index);
    return {corner.row + cell.row, corner.col + cell.col};
  }
};

Lines coloured_lines(const Game& game, const Board& board, const TerminalStyle& style, Peephole shown) {
  std::vector<TextCell> glyphs = game.artist().glyphs(board, style.in_play);
  const std::string written = style.highlighted.empty() ? "" : game.notation().write(board).cells;
  for (const Cell cell : style.highlighted) {
    if (!board.size.contains(cell)) continue;
    TextCell& glyph = glyphs[board.size.index(cell)];
    if (style.in_play) {
      std::swap(glyph.foreground, glyph.background);
    } else {
      // The tile's own character, since the colour that would have told it is taken.
      glyph = {{written[board.size.index(cell)], ' '}, 16, 226};
    }
  }
  Lines lines(shown.size.rows);
  std::string last_colours;
  for (int index = 0; index < shown.size.area(); ++index) {
    const TextCell& glyph = glyphs[board.size.index(shown.on_board(index))];
    std::string& line = lines[shown.size.cell(index).row];
    std::string colours = fmt::format("\x1b[38;5;{};48;5;{}m", glyph.foreground, glyph.background);
    if (line.empty() || colours != last_colours) line += colours;
    line += glyph.text;
    last_colours = std::move(colours);
  }
  for (std::string& line : lines) line += "\x1b[0m";
  return lines;
}

Lines plain_lines(const Game& game, const Board& board, const TerminalStyle& style, Peephole shown) {
  const std::string written = game.notation().write(board).cells;
  const std::vector<TextCell> glyphs =
      style.in_play ? game.artist().glyphs(board, true) : std::vector<TextCell>{};
  const bool spaced = style.spaced || style.in_play || !style.highlighted.empty();
  Lines lines(shown.size.rows, spaced ? " " : "");
  for (int index = 0; index < shown.size.area(); ++index) {
    const int place = board.size.index(shown.on_board(index));
    std::string& line = lines[shown.size.cell(index).row];
    line += written[place];
    if (spaced) line += style.in_play && glyphs[place].threatened ? '!' : ' ';
  }
  for (const Cell on_board : style.highlighted) {
    const Cell cell{on_board.row - shown.corner.row, on_board.col - shown.corner.col};
    if (!shown.size.contains(cell)) continue;
    char& before = lines[cell.row][static_cast<std::size_t>(cell.col) * 2];
    char& after = lines[cell.row][static_cast<std::size_t>(cell.col) * 2 + 2];
    // Neighbours share one pair of brackets.
    before = before == ']' ? ' ' : '[';
    after = after == '[' ? ' ' : ']';
  }
  return lines;
}

int block_width(const Lines& block) {
  int width = 0;
  for (const std::string& line : block) width = std::max(width, visible_width(line));
  return width;
}

}  // namespace

Lines board_lines(const Game& game, const Board& board, const TerminalStyle& style) {
  const auto [corner, size] = style.window.value_or(std::pair{Cell{}, board.size});
  return (style.coloured ? coloured_lines : plain_lines)(game, board, style, {corner, size});
}

Lines side_by_side(std::span<const Lines> blocks, int columns) {
  Lines lines;
  std::size_t top = 0;
  int left = 0;
  for (const Lines& block : blocks) {
    const int width = block_width(block);
    if (left > 0 && left + width > columns) {
      lines.emplace_back();
      top = lines.size();
      left = 0;
    }
    lines.resize(std::max(lines.size(), top + block.size()));
    for (std::size_t row = 0; row < block.size(); ++row) {
      std::string& line = lines[top + row];
      if (!block[row].empty()) line += std::string(left - visible_width(line), ' ') + block[row];
    }
    left += width + block_gap;
  }
  return lines;
}

bool fits_beside(std::span<const Lines> row, const Lines& block, int columns) {
  for (const Lines& placed : row) columns -= block_width(placed) + block_gap;
  return block_width(block) <= columns;
}

int visible_width(std::string_view line) {
  int width = 0;
  for (auto escape = line.find('\x1b'); escape != std::string_view::npos; escape = line.find('\x1b')) {
    width += display_width(line.substr(0, escape));
    line.remove_prefix(std::min(line.find('m', escape), line.size() - 1) + 1);
  }
  return width + display_width(line);
}

}  // namespace levelsmith
