#include <gmock/gmock.h>

#include "output/pictures/terminal_board.hpp"
#include "support/games.hpp"

namespace levelsmith {
namespace {

using testing::ElementsAre;

Lines lines_from(std::string_view text, const TerminalStyle& style) {
  const Level level = parse_level(text);
  return board_lines(*level.game, level.board, style);
}

TEST(TerminalBoard, PlainIsTheLevelFileAndHighlightsAreBracketed) {
  EXPECT_THAT(lines_from(">R@X\n####\n", {}), ElementsAre(">R@X", "####"));
  EXPECT_THAT(lines_from(">R@X\n####\n", {.highlighted = {{0, 2}, {1, 1}, {1, 0}}}),
              ElementsAre(" > R[@]X ", "[# #]# # "));
}

TEST(TerminalBoard, ColouredRowsAreTwoColumnsToACellAndEndReset) {
  for (const char* text : {"O>R0@X\n#|##.O\n", "S^>v<G\n#.....\n"}) {
    const Lines lines = lines_from(text, {.coloured = true, .highlighted = {{0, 0}}, .in_play = true});
    ASSERT_EQ(lines.size(), 2U);
    for (const std::string& line : lines) {
      EXPECT_EQ(visible_width(line), 12);
      EXPECT_THAT(line, testing::EndsWith("\x1b[0m"));
    }
  }
}

TEST(TerminalBoard, APlayerSeesWhereLasersFireNext) {
  EXPECT_THAT(lines_from("^..#.\nS...G\n", {.in_play = true}), ElementsAre(" ^ .!.!# . ", " S . . . G "));
  EXPECT_THAT(lines_from("^..#.\nS...G\n", {.window = {{{1, 3}, {1, 2}}}}), ElementsAre(".G"));
}

TEST(TerminalBoard, BlocksStandSideBySideAndWrap) {
  const std::vector<Lines> blocks{{"\x1b[1m蛇\x1b[0m", "a"}, {"b", "bb", "b"}, {"ccc"}};
  EXPECT_THAT(side_by_side(blocks, 10),
              ElementsAre("\x1b[1m蛇\x1b[0m    b", "a     bb", "      b", "", "ccc"));
  EXPECT_TRUE(fits_beside(std::span(blocks).first(2), blocks[2], 15));
  EXPECT_FALSE(fits_beside(std::span(blocks).first(2), blocks[2], 14));
}

}  // namespace
}  // namespace levelsmith
