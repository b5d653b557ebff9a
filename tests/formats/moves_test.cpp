#include "engine/game/notation.hpp"
#include "formats/reading.hpp"

namespace levelsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string two_birds = "R.G.X\n#####\n";

std::string understood(const std::string& typed, const std::string& board) {
  const Entry entry = read_entries("solution: " + typed + "\n" + board).at(0);
  const Level& level = entry.level;
  if (!level.given_solution) return entry.diagnostics.at(0).message;
  return level.game->notation().write_moves(level.board, *level.given_solution);
}

TEST(TypedMoves, WordsCountsArrowsAndCapitalsMeanTheSame) {
  for (const std::string typed :
       {"right right right right", "Right, RIGHT; right r", "4r", "r4", "4R", "2r 2 right", "right x4",
        "4× →", "r2r2", "right 3, right", "→→➡️>", "RRRR", "R R R R"}) {
    EXPECT_EQ(understood(typed, bridge), "Rrrrr") << typed;
    EXPECT_EQ(understood(typed, "S...G\n"), "rrrr") << typed;
  }
  EXPECT_EQ(understood("up ↓ Left ^v<←↑", maze), "udludllu");
  EXPECT_EQ(understood("r2u", maze), "ruu");
  EXPECT_EQ(understood("r2 u", maze), "rru");
}

TEST(TypedMoves, ALeadingCapitalIsTheBirdIfOnlyThatWins) {
  for (const std::string typed : {"RRRRR", "R 4R", "R: right right 2→"})
    EXPECT_EQ(understood(typed, bridge), "Rrrrr");
}

TEST(TypedMoves, NamesSelectAmongSeveral) {
  EXPECT_EQ(understood("G 2 right, R→ [1]up", two_birds), "Grr Rr Gu");
  EXPECT_THAT(understood("GRR", two_birds), HasSubstr("R could be a bird or a move"));
  EXPECT_THAT(understood("right", two_birds), HasSubstr("which bird"));
  EXPECT_THAT(understood("Br", two_birds), HasSubstr("has no bird B"));
}

TEST(TypedMoves, ACountNeedsItsMoveAndHasALimit) {
  for (const std::string typed : {"4", "2r u3", "2 2 r", "0r", "99999999999r", "999999r 2u"})
    EXPECT_THAT(understood(typed, maze), HasSubstr("count")) << typed;
  EXPECT_THAT(findings_in("solution: →→?\n" + maze), ElementsAre("unreadable-solution@1:13"));
}

}  // namespace
}  // namespace levelsmith::test
