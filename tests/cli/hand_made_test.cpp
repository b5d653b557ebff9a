#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

class HandMade : public testing::Test {
 protected:
  [[nodiscard]] ProgramResult shell(const std::string& script) const {
    return run_shell(script, {.folder = folder.path()});
  }
  [[nodiscard]] std::string text() const { return read_file(folder.file("a.level")); }

  TempFolder folder;
};

TEST_F(HandMade, TweakAppliesTheEditThatItListedAndKeepsTheRestOfTheFile) {
  const std::string head = "\xEF\xBB\xBFName: Wall\r\nnotes: mind the gap\r\n";
  folder.write("a.level", head + "  S.#.G\r\n  ..#..\r\n");
  const std::string second = shell(
                                 "levelsmith tweak a.level --goal solvable --format jsonl | sed -n 2p | grep "
                                 "-o '\"board\":[^]]*' | head -1")
                                 .out;
  ASSERT_NE(second, "");
  EXPECT_EQ(shell("levelsmith tweak a.level --goal solvable --apply 99").exit_code, 1);
  EXPECT_EQ(shell("levelsmith tweak a.level --goal solvable --apply 2").exit_code, 0);
  EXPECT_THAT(text(), testing::AllOf(testing::StartsWith(head + "  "), testing::SizeIs(head.size() + 18)));
  EXPECT_EQ(shell("levelsmith solve a.level --format jsonl | grep -o '\"board\":[^]]*'").out, second);
  EXPECT_THAT(shell("echo 'S.#G' | levelsmith tweak --goal solvable --tiles . --apply 1").out,
              HasSubstr("\nS..G\n"));
}

TEST_F(HandMade, PlayPrintsItsMovesAndSavesItsWins) {
  folder.write("a.level", "name: a\nS.G\n\nname: b\nsolution: rr\nG.S\n\nname: c\nS..G\n");
  const ProgramResult result = shell("printf 'dadd\\naa\\nd' | levelsmith play a.level --save");
  EXPECT_THAT(result.out, HasSubstr("Moves in a: rlrr\nMoves in b: ll\nMoves in c: r\n"));
  EXPECT_EQ(text(), "name: a\nsolution: rlrr\nS.G\n\nname: b\nsolution: ll\nG.S\n\nname: c\nS..G\n");

  folder.write("a.level", "1\n1 3\nS.G\n");
  EXPECT_EQ(shell("printf dd | levelsmith play a.level --save").exit_code, 2);
  EXPECT_EQ(text(), "1\n1 3\nS.G\n");
}

TEST_F(HandMade, ValidateWatchesAFolder) {
  folder.write("levels/a.level", "S.G\n");
  const ProgramResult result = shell(R"(levelsmith validate levels --watch >out 2>err & watcher=$!
      reports() { for _ in $(seq 600); do (($(grep -c Watching err) >= $1)) && return; sleep 0.1; done; }
      reports 1; echo 'S#G' >levels/b.level; reports 2; kill $watcher; wait $watcher; echo "status $?"; cat out)");
  EXPECT_THAT(result.out,
              testing::AllOf(HasSubstr("status 130"), HasSubstr("b.level"), HasSubstr("2 levels")));
  EXPECT_THAT(result.out, testing::Not(HasSubstr("duplicate")));
  EXPECT_EQ(shell("echo S.G | levelsmith validate --watch").exit_code, 2);
}

TEST(Applying, KeepsASolutionAndParThatTheEditBreaks) {
  const TempFolder folder;
  const std::string keys = "par: 4 ; checked\nsolution: rrrr ; mine\n";
  const std::string file = folder.write("k.level", keys + "S...G\n.....\n");
  EXPECT_THAT(run_levelsmith({"tweak", file, "--goal", "harder", "--apply", "1"}).err,
              testing::HasSubstr("no longer holds"));
  EXPECT_THAT(read_file(file),
              testing::AllOf(testing::StartsWith(keys), testing::Ne(keys + "S...G\n.....\n")));
}

}  // namespace
}  // namespace levelsmith::test
