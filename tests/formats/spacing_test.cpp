#include "formats/reading.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string spread(std::string_view board, std::string_view between) {
  std::string text;
  for (const char c : board) {
    if (!text.empty() && text.back() != '\n' && c != '\n') text += between;
    text += c;
  }
  return text;
}

TEST(Spacing, ATileACellGivesTheCleanBoard) {
  for (const std::string& board : {bridge, maze, std::string("#S.G\n#..#\n"), std::string("S.G\n")}) {
    for (const std::string_view between : {" ", "  ", "\t", ",", ";", ", "}) {
      const std::string typed = spread(board, between);
      ASSERT_THAT(findings_in(typed), IsEmpty()) << typed;
      EXPECT_EQ(level_text(parse_level(typed)), level_text(parse_level(board))) << typed;
      EXPECT_EQ(level_text(parse_level("Title\n" + typed)), level_text(parse_level("Title\n" + board)))
          << typed;
      EXPECT_FALSE(LevelReader(bytes_of(typed), "a.csv", shared_catalog()).is_plainly_not_levels()) << typed;
    }
  }
}

TEST(Spacing, ASpreadsheetsPaddingIsLeftOut) {
  EXPECT_EQ(level_text(parse_level("name: Walk,,,,\npar: 2,,,,\n,,,,\n,\"S\",.,G,\n,#,#,#,\n,,,,\n")),
            "game: laser-maze\nname: Walk\npar: 2\nS.G\n###\n");
  EXPECT_THAT(findings_in("S . G\n. ? .\n"), ElementsAre("unknown-tile@2:3"));
}

TEST(Spacing, AKeyMayBeACellInQuotes) {
  for (const char* typed : {"\"name: A, \"\"b\"\" c\",,\nS,.,G\n", "name: A, \"b\" c, , \n, , \nS, ., G\n",
                            "\"name: A, \"\"b\"\" c\",\"\",\"\"\n\"\",\"\",\"\"\n\"S\",\".\",\"G\"\n"})
    EXPECT_EQ(level_text(parse_level(typed)), "game: laser-maze\nname: A, \"b\" c\nS.G\n") << typed;
}

TEST(Spacing, ASpreadsheetsNoteOfItsSeparatorIsNoName) {
  for (const std::string note : {"sep=,", "SEP=,", "\"sep=,\"", "\"sep=,\",,", "sep=,,", "\ufeffsep=;"})
    EXPECT_EQ(level_text(parse_level(note + "\nS,.,G\n")), "game: laser-maze\nS.G\n") << note;
  EXPECT_EQ(parse_level("sep=tember\nS,.,G\n").name, "sep=tember");
}

TEST(Spacing, BlanksThatCouldBeEmptyCellsAreRefusedAsSuch) {
  for (const std::string typed : {"R X\n# #\n", "  @\n>R   X\n######\n", ",,@\nR,,X\n#,#,#\n",
                                  "> R   @   X\n# # # # # #\n", "\t@\nR\tX\n#\t#\n"}) {
    const Entry entry = read_entries(typed).at(0);
    EXPECT_EQ(entry.level.name, "") << typed;
    EXPECT_THAT(entry.diagnostics, Contains(testing::Field(&Diagnostic::message, HasSubstr("only spacing"))))
        << typed;
  }
  EXPECT_THAT(first_message("· · · \nS · G \n"), HasSubstr("NO_COLOR"));
}

TEST(Spacing, WhatShowPrintsIsTheLevel) {
  const std::string level =
      "game: snakebird-classic\nname: ...\nauthor: Ann\npar: 4\nsolution: Rrrrr\n" + bridge;
  EXPECT_EQ(level_text(parse_level(run_levelsmith({"show", "--solution"}, {.input = level}).out)), level);
}

TEST(Comments, MayEndALineOrStandBetweenRows) {
  for (const std::string comment : {"; checked", "// 2", "# the gap, 2 wide", ";проверено"}) {
    for (const std::string& board : {bridge, spread(bridge, " "), spread(bridge, ";")}) {
      const std::string level = "game: snakebird\npar: 4\nsolution: Rrrrr\n";
      for (const std::string& typed :
           {replaced(level + board, "\n", " " + comment + "\n"),
            std::string(level).append(replaced(board, "\n", "\n" + comment + "\n"))}) {
        ASSERT_THAT(findings_in(typed), IsEmpty()) << typed;
        EXPECT_EQ(level_text(parse_level(typed)), level + bridge) << typed;
      }
    }
  }
  EXPECT_EQ(parse_level("name: No #2 ; again\n" + bridge).name, "No #2 ; again");
}

TEST(Comments, ARowWithATypoIsNone) {
  for (const std::string row : {";.@...", "# .@.#", "# RX #"})
    EXPECT_FALSE(read_entries("......\n" + row + "\n######\n").at(0).playable) << row;
}

}  // namespace
}  // namespace levelsmith::test
