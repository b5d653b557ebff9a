#include "engine/game/notation.hpp"
#include "formats/reading.hpp"
#include "games/snakebird/formats/formats.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string replay_start = "#replay=nmGTi8PB&";

std::string solution_in(std::string_view text) {
  const Level level = parse_level(text);
  return level.game->notation().write_moves(level.board, level.given_solution.value());
}

TEST(Snakefall, ReadsALinkHoweverItWasPasted) {
  const std::string link = bridge_link + replay_start + "*0r";
  for (const std::string& typed :
       {link, "<" + link + ">", "Try " + link + ", it is short.", "`" + link + "`", "```" + link + "```",
        link.substr(link.find('#')), link.substr(link.find("HyRr")), replaced(link, "#level", "#sv"),
        replaced(link, "&", "&amp;"), replaced(replaced(link, "&", "%26"), "#replay", "%23replay"),
        link.substr(0, 60) + "\n" + link.substr(60),
        "HyRr4JK1 & 3 & 6 ?\n 000000\n 000004\n 111111\n/\ns0 ?7&6 /\nf0 ?9 /\n" + replay_start + "rrrr",
        "#level=3tFRIoTU&3&6?*50304*21/s0?7&6/" + replay_start + "rrrr"}) {
    ASSERT_THAT(findings_in(typed), IsEmpty()) << typed;
    EXPECT_EQ(board_in(typed), bridge) << typed;
    EXPECT_EQ(solution_in(typed), "Rrrrr") << typed;
    EXPECT_EQ(parse_level(typed).game->name(), "snakebird-classic");
  }
}

TEST(Snakefall, ReadsManyLinksWithTheirTitles) {
  std::vector<std::string> names;
  for (const Entry& entry : read_entries(fmt::format(
           "One\n{0}\nlull\n{0}\nUp&Down\n{0}\n\n- [Four]({0})\nFive: {0}\n\n{0},{0}", bridge_link))) {
    EXPECT_TRUE(entry.playable);
    names.push_back(entry.level.name);
  }
  EXPECT_THAT(names, ElementsAre("One", "lull", "Up&Down", "Four", "Five", "", ""));
}

TEST(Snakefall, ReplaysSkipBlockedMovesAndExpandRunsBeforeIds) {
  EXPECT_EQ(solution_in(bridge_link + replay_start + "lrrdrr"), "Rrrrr");
  EXPECT_EQ(solution_in(replaced(bridge_link, "s0", "s13") + replay_start + "13*0r"), "Grrrr");
  for (const char* moves : {"1r", "r0", "rx"}) {
    EXPECT_THAT(findings_in(bridge_link + replay_start + moves), ElementsAre("unreadable-solution@1:77"));
  }
}

TEST(Snakefall, WritesThePublishedFormAndCompressesOnlyTheMap) {
  const std::string link = bridge_link + replay_start + "*0r";
  const Level level = parse_level(link);
  EXPECT_EQ(snakebird::snakefall_link(level), link);

  std::string rows;
  for (int row = 0; row < 20; ++row) rows += std::string(60, '.') + '\n';
  rows[18 * 61 + 31] = 'R';
  EXPECT_THAT(snakebird::snakefall_link(parse_level(rows)),
              AllOf(HasSubstr("?*z0*z0"), HasSubstr("/s0?1111/")));
}

TEST(Snakefall, RefusesForksByName) {
  EXPECT_THAT(first_message(replaced(bridge_link, "*704", "*7v4")), HasSubstr("'v' (lava)"));
  EXPECT_THAT(first_message(bridge_link + "p0?8/"), HasSubstr("poison fruit"));
  EXPECT_THAT(first_message(bridge_link + "b0?8/?10/"), HasSubstr("splocks"));
}

TEST(Snakefall, ALinkCutAnywhereIsRefusedOrIsASmallerLevel) {
  for (std::size_t length = bridge_link.find("HyRr"); length < bridge_link.size(); ++length) {
    const std::string cut = bridge_link.substr(0, length);
    EXPECT_EQ(read_entries(cut).at(0).playable, cut.ends_with("&6/")) << cut;
  }
}

TEST(Anhinga, NumbersCellsDownEachColumn) {
  EXPECT_EQ(board_in("https://movingai.com/snakebird/play.html#6b5EbbGadaianasKFamSahL"),
            "......\n......\n>R@..X\n####..\n~~~~~~\n");
  EXPECT_EQ(board_in("6b5EbbGadaianasKbaFPaaazBamSahLSagL"), "O....O\n>G...|\n>R0..X\n####..\n~~~~~~\n");
}

TEST(Anhinga, PointsAtWhatIsWrong) {
  EXPECT_THAT(findings_in("6b5EzzGKFSahL"), ElementsAre("bad-link@1:5"));
  EXPECT_THAT(findings_in("6b5EbbGadFSahL"), ElementsAre("bad-link@1:10"));
  EXPECT_THAT(findings_in("6b5EbbGKFSahLL"), ElementsAre("bad-link@1:14"));
  EXPECT_THAT(findings_in("99b5EbbGKFSahL"), ElementsAre("too-large@1:1"));
}

}  // namespace
}  // namespace levelsmith::test
