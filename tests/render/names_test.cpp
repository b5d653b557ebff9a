#include <gmock/gmock.h>

#include "support/program.hpp"

namespace levelsmith::test {
namespace {

TEST(Names, NeverSendAnEscapeToTheTerminal) {
  const TempFolder folder;
  folder.write("a.level", "name: \"Odd\\u001b[2J\"\nauthor: \"\\u001b[2J\"\nS..G#^\n");
  ASSERT_EQ(run_levelsmith({"import", "a.level"}, {.folder = folder.path()}).exit_code, 0);
  for (const std::string command :
       {"solve a.level", "rate a.level", "explain a.level", "rate a.level --format csv", "validate a.level",
        "show a.level", "play a.level", "polish a.level", "tweak a.level --goal harder",
        "convert a.level --to level", "query", "query --format csv", "query --format jsonl", "pack --count 1",
        "pack --count 1 --format csv"}) {
    const std::string shown = run_shell("levelsmith " + command + " 2>&1", {.folder = folder.path()}).out;
    EXPECT_THAT(shown, testing::HasSubstr("Odd")) << command;
    EXPECT_EQ(shown.find('\x1b'), std::string::npos) << command;
  }
}

}  // namespace
}  // namespace levelsmith::test
