#include <nlohmann/json.hpp>

#include "formats/csv.hpp"
#include "formats/json_record.hpp"
#include "formats/reading.hpp"
#include "formats/snakefall_writer.hpp"
#include "games/registry.hpp"
#include "oracle/wild_boards.hpp"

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
      if (snakefall_obstacle(level)) continue;
      ASSERT_TRUE(parse_level(snakefall_link(level)).board == level.board) << text;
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
  EXPECT_EQ(snakefall_link(again, again.given_solution.value()), link);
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

TEST(Csv, TextStaysText) {
  EXPECT_EQ(csv_field("plain"), "plain");
  EXPECT_EQ(csv_field("a,\"b\""), R"("a,""b""")");
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field("a\x1b[2J\n蛇\xff"), "\"a\\x1b[2J\n蛇\ufffd\"");
}

TEST(Json, AnInvalidLevelKeepsItsTypedRows) {
  const Json record = answer_record(read_entries("Typo\nS.q.G\n.....\n").at(0), Answer{});
  EXPECT_EQ(json_line(record),
            R"({"id":null,"game":"laser-maze","name":"Typo","source":"<text>:1","board":["S.q.G","....."],)"
            R"("status":"invalid","length":null,"solution":null,"diagnostics":[{"severity":"error",)"
            R"("code":"unknown-tile","message":"'q' is not a tile of laser-maze","line":2,"column":3}]})"
            "\n");
}

}  // namespace
}  // namespace levelsmith::test
