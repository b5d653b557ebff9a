#include <algorithm>

#include "engine/core/text.hpp"
#include "formats/reading.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> ways_to_type(const std::string& board, const std::string& size) {
  const std::string unended = board.substr(0, board.size() - 1);
  return {replaced(board, "\n", "\r\n"),
          replaced(board, "\n", "\r"),
          replaced(board, "\n", "\r\r\n"),
          "\ufeff" + board,
          unended,
          replaced(board, "\n", " \t\n"),
          replaced(board, "\n", "\u00a0\n"),
          "    " + replaced(board, "\n", "\n    "),
          "\t" + replaced(board, "\n", "\n\t"),
          "```\n" + board + "```\n",
          "```text\n" + board + "```",
          "~~~\n" + board + "~~~\n",
          "```" + board + "```",
          "```\n" + unended + "```",
          "\n \n" + board + "\n\n",
          size + "\n" + board,
          size + "\n\n" + replaced(board, "\n", "\n\n"),
          replaced(size, " ", "x") + "\n" + board,
          "1\n" + size + "\n" + board,
          lower_case(board),
          board + "\nHave fun!\n",
          "\ufeff```\r\n  " + size + " \r\n  " + replaced(lower_case(board), "\n", " \r\n  ") + "```"};
}

TEST(Typed, EveryHabitGivesTheCleanBoard) {
  for (const auto& [board, size] : {std::pair(bridge, "3 6"), std::pair(maze, "4 5")}) {
    for (const std::string& typed : ways_to_type(board, size)) {
      ASSERT_THAT(findings_in(typed), IsEmpty()) << typed;
      EXPECT_EQ(board_in(typed), board) << typed;
      EXPECT_EQ(parse_level(typed).name, "") << typed;
    }
  }
}

TEST(Typed, ATitleBecomesTheName) {
  for (const std::string title : {"Level 1",
                                  "Level1",
                                  "Bridge",
                                  "Gorges",
                                  "Sorry",
                                  "Boss",
                                  "BOSS 2",
                                  "by Bob",
                                  "Go",
                                  "SOS",
                                  "12",
                                  "1-1",
                                  "1. Intro",
                                  "Oops...",
                                  "Level: one",
                                  "Level 3: The Gap",
                                  "Max: the level",
                                  "蛇の道は蛇よ",
                                  "Змейка",
                                  "مرحبا!",
                                  "A&B <x>"}) {
    for (const std::string& board : {bridge, maze}) {
      for (const char* between : {"\n", "\n\n", "\n```\n"}) {
        const std::string typed = std::string(title).append(between).append(board);
        ASSERT_THAT(findings_in(typed), IsEmpty()) << typed;
        EXPECT_EQ(parse_level(typed).name, title);
        EXPECT_EQ(board_in(typed), board);
      }
    }
  }
}

TEST(Typed, MarkupAroundATitleIsDropped) {
  for (const std::string above :
       {"# Bridge\n", "## Bridge\n\nSome words.\n\n", "**Bridge**\n", "// Bridge\n", "Bridge\n------\n",
        "Bridge:\n", "Bridge\n3 6\n", "Other\nname: Bridge\n"}) {
    EXPECT_EQ(parse_level(above + bridge).name, "Bridge") << above;
  }
}

void expect_first_row_kept(const std::string& typed, std::size_t rows) {
  const Entry entry = read_entries(typed).at(0);
  if (has_errors(entry.diagnostics)) return;
  EXPECT_EQ(entry.level.board.size.rows, rows) << typed;
}

TEST(Typed, AFirstRowWithATypoIsNeverATitle) {
  const std::vector<std::string> boards{
      bridge, maze, "v.v.v\nS...G\n", "..@\nR.X\n###\n", "#.||.#\n.R..X.\n######\n", "vv<>\n.SG.\n"};
  for (const std::string& board : boards) {
    const auto rows = static_cast<std::size_t>(std::ranges::count(board, '\n'));
    for (std::size_t at = 0; board[at] != '\n'; ++at) {
      expect_first_row_kept(std::string(board).erase(at, 1), rows);
      for (const char* typo :
           {"q", "Q", "l", "7", ",", ":", "-", "_", "/", "*", "=", ";", " ", "\t", "é", "…", "＃"}) {
        expect_first_row_kept(std::string(board).replace(at, 1, typo), rows);
        expect_first_row_kept(std::string(board).insert(at, typo), rows);
      }
    }
  }
  EXPECT_THAT(findings_in("Title\n..q...\n>R.@.X\n######\n"), ElementsAre("unknown-tile@2:3"));
}

TEST(Typed, ADoubtfulTitleSaysHowToMendIt) {
  EXPECT_THAT(first_message("#1\n" + bridge), HasSubstr("put 'name:' before it"));
}

TEST(Typed, KeysTakeAnyCaseAndMayFollowTheBoard) {
  for (const std::string& typed :
       {"NAME: Мост\nAuthor : Ann\nPar: 4 moves\nSOLUTION: R r, r r r\nGame: Snakebird Classic\n" + bridge,
        "name：Мост\n\ngame: snakebird_classic\n" + bridge + "author: Ann\npar: 4\nsolution: rrrr"}) {
    ASSERT_THAT(findings_in(typed), IsEmpty()) << typed;
    EXPECT_EQ(level_text(parse_level(typed)),
              "game: snakebird-classic\nname: Мост\nauthor: Ann\npar: 4\nsolution: Rrrrr\n" + bridge);
  }
}

TEST(Typed, TheGameIsToldFromTheTiles) {
  EXPECT_EQ(parse_level(maze).game->name(), "laser-maze");
  EXPECT_EQ(parse_level(bridge).game->name(), "snakebird");
  for (const char* board : {"YX\n##", "RX0\n###", "RXOO\n####"}) {
    EXPECT_EQ(parse_level(board).game->name(), "snakebird-classic");
  }
  EXPECT_EQ(parse_level("game: snakebird\n" + bridge, find_game("snakebird-classic")).game->name(),
            "snakebird-classic");
  EXPECT_THAT(first_message("..G\n.#.\n"), HasSubstr("if this is laser-maze, the board has no start"));
}

TEST(Typed, PlacesCountIndentationAndCharacters) {
  EXPECT_THAT(findings_in("\ufeffÜber\r\n\r\n  ......\r\n  >Ré@?X\r\n  ######"),
              ElementsAre("unknown-tile@4:5", "unknown-tile@4:7"));
}

TEST(Typed, ABadLevelLeavesItsNeighboursWhole) {
  const auto entries = read_entries(bridge + "\n....\n>R.@.X\n######\n\nThird\n" + maze);
  ASSERT_EQ(entries.size(), 3);
  EXPECT_TRUE(entries[0].playable);
  EXPECT_FALSE(entries[1].playable);
  EXPECT_EQ(entries[2].level.name, "Third");
  EXPECT_EQ(entries[2].level.source, "<text>:9");
}

TEST(ContestFile, AWrongCountOrSizeNamesItsLine) {
  const std::string one = "3 6\n" + bridge;
  EXPECT_THAT(findings_in("3\n" + one + one), ElementsAre("wrong-count@1:1"));
  EXPECT_THAT(findings_in("\n1\n" + one + one), ElementsAre("wrong-count@2:1"));
  EXPECT_THAT(findings_in("2\n" + one + "6 3\n" + bridge), ElementsAre("wrong-size@6:1"));
  EXPECT_THAT(findings_in("2\n3 6\n......\n>R.@X\n######\n" + one), ElementsAre("ragged-row@4:6"));
  EXPECT_THAT(findings_in("1\n" + one + "1\n" + one), IsEmpty());
}

TEST(ContestFile, ACaseWithoutAStartIsStillAMaze) {
  EXPECT_THAT(findings_in("2\n1 2\nSG\n1 2\n.G\n"), ElementsAre("missing-start@5:1"));
}

TEST(ContestFile, CasesAcrossManyBuffersStayWhole) {
  constexpr int cases = 60;
  std::string text = fmt::format("{}\r\n", cases);
  for (int i = 0; i < cases; ++i) {
    text += fmt::format("70 {}\r\nS{}G\r\n", 40 + i, std::string(38 + i, '.'));
    for (int row = 1; row < 70; ++row) text += std::string(40 + i, '#') + "\r\n";
  }
  const auto entries = read_entries(text);
  ASSERT_EQ(entries.size(), cases);
  for (int i = 0; i < cases; ++i) {
    EXPECT_EQ(entries[i].level.board.tiles,
              'S' + std::string(38 + i, '.') + 'G' + std::string(69 * (40 + i), '#'));
    EXPECT_EQ(entries[i].origin.start.line, 2 + 71 * i);
  }
  text[text.size() - 5] = '?';
  EXPECT_THAT(findings_in(text), ElementsAre("unknown-tile@4261:97"));
}

TEST(Limits, EndlessInputIsRefusedWithoutBeingHeld) {
  LevelReader reader([](std::span<char> buffer) { return std::ranges::fill(buffer, '.') - buffer.begin(); },
                     "endless", shared_catalog());
  EXPECT_EQ(reader.next().value().diagnostics.at(0).code, "too-large");
  EXPECT_FALSE(reader.next());
}

bool is_skipped(std::string_view text) {
  return LevelReader(bytes_of(text), "file", shared_catalog()).is_plainly_not_levels();
}

TEST(Skipping, OnlyWhatIsPlainlyNoLevel) {
  using namespace std::string_view_literals;
  for (const std::string_view text :
       {""sv, "# Levels\n\nRun the checks...\n\n| a | b |\n|---|---|\n"sv, "Case #1: 6\nCase #2: -1\n"sv,
        "name: ci\non: push\n"sv, "\x89PNG\r\n\0\0"sv, "1.5\n2.5\n"sv, "<B>\n<br>\n<br>\n</p>\n"sv,
        R"({"board":["S.G"]})"sv}) {
    EXPECT_TRUE(is_skipped(text)) << text;
  }
  for (const std::string& text :
       std::vector<std::string>{bridge, "S.Q.G", "S...", "..q...\n>R.@.Z\n######\n", "See " + bridge_link,
                                "Level: 1\n>R E\nwwww", "par: 3\n"}) {
    EXPECT_FALSE(is_skipped(text)) << text;
  }
}

TEST(SolverFile, GetsItsMarginsAndKeepsItsPlaces) {
  const std::string file =
      "MAX: 50\nalg: BFS\nExitOnFirst\nDecoration 0: 1\n+-+\nLevel: Two\n 0 0\n>R F E\nww%~ww\n";
  const std::string board =
      "..............\n.....0.0......\n....>R.@.X....\n....##|~##....\n..............\n";
  for (const std::string& typed :
       {file, replaced(file, "\n", "  \r\n"), "```\n" + file + "```\n", "  " + replaced(file, "\n", "\n  "),
        file.substr(file.find("Level")), replaced(file, "R F", "r\u00a0f")}) {
    EXPECT_EQ(board_in(typed), board) << typed;
    EXPECT_EQ(parse_level(typed).name, "Two");
  }
  EXPECT_THAT(findings_in(replaced(file, "F E", "q E")), Contains("unknown-tile@8:4"));
}

}  // namespace
}  // namespace levelsmith::test
