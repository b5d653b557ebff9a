#include "render/terminal_board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/artist.hpp"
#include "games/notation.hpp"

namespace levelsmith {

namespace {

constexpr int block_gap = 4;

Lines coloured_lines(const Game& game, const Board& board, const TerminalStyle& style) {
  std::vector<Glyph> glyphs = game.artist().glyphs(board, style.in_play);
  const std::string written = style.highlighted.empty() ? "" : game.notation().write(board).cells;
  for (const Cell cell : style.highlighted) {
    // The tile's own character, since the colour that would have told it is taken.
    if (board.size.contains(cell))
      glyphs[board.size.index(cell)] = {{written[board.size.index(cell)], ' '}, 16, 226};
  }
  Lines lines(board.size.rows);
  for (int index = 0; index < board.size.area(); ++index) {
    const auto [row, col] = board.size.cell(index);
    const Glyph& glyph = glyphs[index];
    if (col == 0 || glyph.foreground != glyphs[index - 1].foreground ||
        glyph.background != glyphs[index - 1].background) {
      lines[row] += fmt::format("\x1b[38;5;{};48;5;{}m", glyph.foreground, glyph.background);
    }
    lines[row] += glyph.text;
  }
  for (std::string& line : lines) line += "\x1b[0m";
  return lines;
}

Lines plain_lines(const Game& game, const Board& board, const TerminalStyle& style) {
  const BoardText text = game.notation().write(board);
  const bool spaced = style.spaced || !style.highlighted.empty();
  Lines lines(board.size.rows, spaced ? " " : "");
  for (int row = 0; row < board.size.rows; ++row) {
    for (const char tile : text.row(row)) lines[row] += spaced ? std::string{tile, ' '} : std::string{tile};
  }
  for (const Cell cell : style.highlighted) {
    if (!board.size.contains(cell)) continue;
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
  return style.coloured ? coloured_lines(game, board, style) : plain_lines(game, board, style);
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

int visible_width(std::string_view line) {
  int width = 0;
  for (auto escape = line.find('\x1b'); escape != std::string_view::npos; escape = line.find('\x1b')) {
    width += display_width(line.substr(0, escape));
    line.remove_prefix(std::min(line.find('m', escape), line.size() - 1) + 1);
  }
  return width + display_width(line);
}

}  // namespace levelsmith
