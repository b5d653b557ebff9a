#include "formats/write/rewriting.hpp"

#include <gmock/gmock.h>

#include "engine/core/error.hpp"
#include "games/reading.hpp"

namespace levelsmith::test {
namespace {

std::string rewritten(std::string_view text, std::size_t index, std::string_view level) {
  return with_level(text, index, read_entries(level).front().level, all_games(), nullptr);
}

TEST(Rewriting, TouchesOnlyTheRowsAndKeysThatDiffer) {
  EXPECT_EQ(rewritten("; mine\nS.G\n\nname: B\n; why\npar: 2\nS.. ; top\n..G\n\n; end\n", 1,
                      "name: C\nauthor: D\nS#\n..\n.G"),
            "; mine\nS.G\n\nname: C\n; why\nauthor: D\nS# ; top\n..\n.G\n\n; end\n");
}

TEST(Rewriting, KeepsLineEndingsAndTheByteOrderMark) {
  EXPECT_EQ(rewritten("\xef\xbb\xbfS.G\r\n\r\nG.S\r\n", 0, "S..G"), "\xef\xbb\xbfS..G\r\n\r\nG.S\r\n");
}

TEST(Rewriting, KeepsAContestFileAndASokobanCollectionInTheirFormats) {
  EXPECT_EQ(rewritten("2\n1 3\nS.G\n1 2\nSG\n", 0, "S.\n.G"), "2\n2 2\nS.\n.G\n1 2\nSG\n");
  EXPECT_EQ(rewritten("#####\n#@$.#\n#####\nTitle: A\n", 0, "name: A\n######\n#@$ .#\n######"),
            "######\n#@$ .#\n######\nTitle: A\n");
}

TEST(Rewriting, AddsALevelAfterTheLast) {
  EXPECT_EQ(rewritten("", 0, "S.G"), "game: laser-maze\nS.G\n");
  EXPECT_EQ(rewritten("SG", 1, "S.G"), "SG\n\ngame: laser-maze\nS.G\n");
}

TEST(Rewriting, NamesTheGameOfABoardThatIsUnfinished) {
  EXPECT_EQ(rewritten("S#G\n#.#\n", 0, "game: laser-maze\n.#G\n#.#"), "game: laser-maze\n.#G\n#.#\n");
}

TEST(Rewriting, LeavesALevelThatCannotBeRead) {
  EXPECT_THROW(rewritten("game: laser-maze\nS.G\n.!.\n", 0, "S.G"), InputError);
}

}  // namespace
}  // namespace levelsmith::test
