
#include "formats/csv.hpp"
#include "formats/reading.hpp"
#include "formats/write/conversion.hpp"
#include "formats/write/records.hpp"
#include "games/snakebird/formats/formats.hpp"
#include "oracle/wild_boards.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

TEST(LevelFile, HoldsEveryWildBoard) {
  Random random(3);
  for (const Game* game : all_games()) {
    for (int i = 0; i < 150; ++i) {
      const Level level{game, oracle::wild_board(*game, random)};
      const std::string text = level_text(level);
      const Level again = parse_level(text);
      ASSERT_EQ(again.game, game) << text;
      ASSERT_TRUE(again.board == level.board) << text;
      for (const FileFormat* format : written_formats(all_games())) {
        if (format->obstacle(level)) continue;
        const std::string written = format->opening({}) + format->write(level, 0) + format->closing();
        ASSERT_TRUE(parse_level(written).board == format->as_written(level).board) << text << written;
      }
    }
  }
}

TEST(LevelFile, SpellsOutWhatTheGridCannotShow) {
  const std::string link =
      "https://wolfesoftware.com/snakefall/#level=HyRr4JK1&2&6?450050*21/s2?0/s6?2&1/b13?3/f0?4/"
      "#replay=nmGTi8PB&6r2r";
  const std::string text =
      "game: snakebird-classic\nsolution: [6]r Br\nids: 3=13\nbird: 6 at 1,3 1,2\nunder: 1,1=X 1,5=O\n"
      "BO.3@.\n######\n";
  Level level = parse_level(link.substr(0, link.find("#replay")));
  level.given_solution = Moves{{6, Direction::right}, {2, Direction::right}};
  EXPECT_EQ(level_text(level), text);
  const Level again = parse_level(text);
  EXPECT_EQ(snakebird::snakefall_link(again), link);
}

TEST(LevelFile, ABoardOfOneWordIsNoTitle) {
  for (const char* row : {"0B\n", "RX\n", "GRBX\n"}) EXPECT_EQ(board_in(row), row);
}

TEST(LevelFile, KeepsAnyName) {
  Level level = parse_level(bridge);
  for (const std::string& name :
       std::vector<std::string>{" padded ", "two\nlines", "\x1b[31m", R"("a\nb")", "\"plain\"", "a: b", "```",
                                "x```", "蛇", bridge_link}) {
    level.name = level.author = name;
    const Level again = parse_level(level_text(level));
    EXPECT_EQ(again.name, name);
    EXPECT_EQ(again.author, name);
  }
}

TEST(LevelFile, KeepsWordsForThePlayerApartFromNotes) {
  const std::string text = "game: snakebird\ntext: Mind the gap; #1\ntext: <b>\nnotes: Dull\n" + bridge;
  const Level level = parse_level(text);
  EXPECT_EQ(level.text, "Mind the gap; #1\n<b>");
  EXPECT_EQ(level.notes, "Dull");
  EXPECT_EQ(level_text(level), text);
  EXPECT_EQ(level_text(parse_level(answer_line(read_entries(text).at(0), {}))), text);
}

TEST(LevelFile, KeepsNotesAndRequiredTags) {
  const std::string text =
      "game: snakebird\nnotes: Too easy; see #2\nnotes: // Ann\nrequires: needs-fall, fruit-order\n" + bridge;
  Level level = parse_level(replaced(text, ", fruit", " Fruit"));
  EXPECT_EQ(level.notes, "Too easy; see #2\n// Ann");
  EXPECT_EQ(level_text(level), text);
  EXPECT_THAT(findings_in(text), testing::IsEmpty());
  EXPECT_EQ(level_text(parse_level(answer_line(read_entries(text).at(0), {}))), text);
  for (const char* notes : {"one\n\ntwo", "\n", " one\ntwo\n"}) {
    level.notes = notes;
    EXPECT_EQ(parse_level(level_text(level)).notes, notes);
  }
  EXPECT_THAT(findings_in("Note: this is prose\n\n" + bridge), testing::IsEmpty());
}

TEST(LevelFile, ARowOfWaterIsNoFence) {
  for (const std::string rows :
       {"R.X\n###\n~~~\n", "R.X\n#.#\n~~~\n~~~\n", "R.X\n#.#\n~~~\n###\n", "~~~\nR.X\n###\n"}) {
    EXPECT_EQ(board_in(rows), rows);
    EXPECT_EQ(board_in("```\n" + rows + "```\n"), rows);
    EXPECT_EQ(board_in("~~~\n" + rows + "~~~\n"), rows);
  }
  EXPECT_EQ(board_in("~~~\nR.X\n###\n~~~\n"), "R.X\n###\n");
}

TEST(Csv, TextStaysText) {
  EXPECT_EQ(csv_field("plain"), "plain");
  EXPECT_EQ(csv_field("a,\"b\""), R"("a,""b""")");
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field("a\x1b[2J\n蛇\xff"), "\"a\\x1b[2J\n蛇\ufffd\"");
}

TEST(Json, AnInvalidLevelKeepsItsTypedRows) {
  EXPECT_EQ(answer_line(read_entries("Typo\nS.q.G\n.....\n").at(0), {}),
            R"({"id":null,"game":"laser-maze","name":"Typo","source":"<text>:1","board":["S.q.G","....."],)"
            R"("status":"invalid","length":null,"solution":null,"diagnostics":[{"severity":"error",)"
            R"("code":"unknown-tile","message":"'q' is not a tile of laser-maze","line":2,"column":3}]})"
            "\n");
}

}  // namespace
}  // namespace levelsmith::test
