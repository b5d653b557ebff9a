#include <gmock/gmock.h>

#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

/// Each of its candidates takes seconds, and each level minutes.
constexpr const char* slow_run =
    "levelsmith generate --game snakebird-classic --size 30x30 --birds 4 --count 2 --max-states 5000000";

TEST(Stopping, TheTimeLimitEndsASearchUnderWay) {
  const ProgramResult result = run_shell(std::string(slow_run) + " --time 1s");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr("the time ran out"));
  EXPECT_THAT(result.err, ContainsRegex("of [1-9][0-9,]* candidates? tried in [1-9]"));
}

TEST(Stopping, AnInterruptedRunCountsWhatItTried) {
  const ProgramResult result = run_shell(
      std::string(slow_run) + " & until [ -e levels.db ]; do sleep 0.1; done; sleep 2; kill $!; wait $!");
  EXPECT_EQ(result.exit_code, 130);
  EXPECT_THAT(result.err, ContainsRegex("of [1-9][0-9,]* candidates? tried in [1-9]"));
}

TEST(Stopping, ATinyBoardIsGivenUpAndNamedAsTheCause) {
  for (const auto& [game, size] :
       {std::pair{"laser-maze", "1x2"}, {"laser-maze", "2x2"}, {"laser-maze", "3x3"}, {"snakebird", "2x2"}}) {
    const ProgramResult result =
        run_levelsmith({"generate", "--game", game, "--size", size, "--band", "hard", "--count", "5"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.err, HasSubstr(std::string("a ") + size + " board seems too small"));
  }
}

}  // namespace
}  // namespace levelsmith::test
