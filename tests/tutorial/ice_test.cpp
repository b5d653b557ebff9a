// The tutorial's program, which has the one game of tools/tutorial/ice.cpp.
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

class Ice : public testing::Test {
 protected:
  Ice() { folder.write("rink.level", "P...#.\n......\n.O.F..\n"); }

  [[nodiscard]] std::string run(const std::string& arguments, const std::string& input = {}) const {
    const ProgramResult result = run_shell("levelsmith-ice " + arguments, {input, folder.path()});
    EXPECT_EQ(result.exit_code, 0) << arguments << '\n' << result.err;
    return result.out;
  }

  TempFolder folder;
};

TEST_F(Ice, IsSolvedRatedCheckedAndPlayed) {
  EXPECT_THAT(run("solve rink.level"), HasSubstr("2 moves: rd"));
  EXPECT_THAT(run("rate rink.level"), HasSubstr("beginner, 2 moves"));
  EXPECT_THAT(run("explain rink.level"), HasSubstr("beginner"));
  EXPECT_THAT(run("validate rink.level"), HasSubstr("1 passed"));
  EXPECT_THAT(run("tweak rink.level --goal harder"), HasSubstr("rock"));
  EXPECT_THAT(run("play rink.level", "\x1b[C\x1b[B"), HasSubstr("2 moves"));
  EXPECT_THAT(run("validate --format jsonl || true", "P.O\n...\n"), HasSubstr("missing-goal"));
}

TEST_F(Ice, IsGeneratedAndPacked) {
  EXPECT_EQ(lines_of(run("generate --game ice --count 8 --length 6.. --format jsonl")).size(), 8);
  EXPECT_THAT(run("query --format level | levelsmith-ice validate --strict"), HasSubstr("8 passed"));
  EXPECT_THAT(run("pack --count 6 --out pack.pdf && pdftotext pack.pdf -"), HasSubstr("You slide until"));
}

TEST_F(Ice, IsNoPartOfTheShippedProgram) {
  EXPECT_EQ(run_levelsmith({"generate", "--game", "ice"}).exit_code, 2);
}

}  // namespace
}  // namespace levelsmith::test
