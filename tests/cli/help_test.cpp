#include <gmock/gmock.h>

#include "cli/arguments/parser.hpp"
#include "cli/commands/commands.hpp"
#include "cli/manual/manual.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::cli {
namespace {

using testing::HasSubstr;

/// The words that a shell would pass to the program, up to any pipe or redirection.
std::vector<std::string> example_words(const std::string& arguments) {
  const std::size_t end = std::min({arguments.find(" >"), arguments.find(" |"), arguments.find(" <")});
  return test::lines_of(test::run_shell("printf '%s\\n' " + arguments.substr(0, end)).out);
}

TEST(Help, EveryCommandHasAnExampleThatItAccepts) {
  for (const CommandEntry& entry : all_commands()) {
    const DescribedCommand described(entry, shared_catalog());
    ASSERT_FALSE(described.usage.examples().empty()) << entry.name;
    const test::ProgramResult help = test::run_levelsmith({std::string(entry.name), "--help"});
    EXPECT_EQ(help.exit_code, 0);
    for (const Example& example : described.usage.examples()) {
      EXPECT_THAT(help.out, HasSubstr("levelsmith " + example.arguments));
      // These name files that only the user has.
      if (example.arguments.find(config_option) != std::string::npos) continue;
      const std::vector<std::string> words = example_words(example.arguments);
      if (words.at(0) != entry.name) continue;
      DescribedCommand fresh(entry, shared_catalog());
      EXPECT_NO_THROW(EXPECT_TRUE(parse_arguments(std::span(words).subspan(1), fresh.usage)))
          << example.arguments;
    }
  }
}

TEST(Help, ListsTheTagsOnce) {
  for (const char* command : {"generate", "query", "pack"}) {
    const std::string help = test::run_levelsmith({command, "--help"}).out;
    EXPECT_THAT(help, HasSubstr("no-dead-ends"));
    EXPECT_EQ(help.find("no-dead-ends"), help.rfind("no-dead-ends")) << command;
  }
}

TEST(Help, BadUsageIsExitCodeTwoAndOnlyOnStderr) {
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{},
                                             {"qurey"},
                                             {"query", "extra"},
                                             {"query", "--limit", "-1"},
                                             {"query", "--sort", "nope"},
                                             {"merge"}}) {
    const test::ProgramResult result = test::run_levelsmith(arguments);
    EXPECT_EQ(result.exit_code, 2) << result.err;
    EXPECT_EQ(result.out, "");
    EXPECT_NE(result.err, "");
  }
  EXPECT_THAT(test::run_levelsmith({"qurey"}).err, HasSubstr("did you mean query?"));
  EXPECT_THAT(test::run_levelsmith({"\x1b[2J"}).err, testing::Not(HasSubstr("\x1b")));
}

TEST(Completion, BashOffersCommandsOptionsValuesAndFiles) {
  const test::TempFolder folder;
  folder.write("completion", bash_completion(all_commands()));
  const auto offers = [&](const std::string& words) {
    return test::run_shell(
               "source ./completion; COMP_WORDS=(levelsmith " + words +
                   "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _levelsmith; echo \"${COMPREPLY[*]}\"",
               {.folder = folder.path()})
        .out;
  };
  EXPECT_EQ(offers("qu"), "query\n");
  EXPECT_EQ(offers("query --di"), "--difficulty\n");
  EXPECT_EQ(offers("query --band e"), "easy expert\n");
  EXPECT_EQ(offers("query --band = h"), "hard\n");
  EXPECT_EQ(offers("import co"), "completion\n");
}

}  // namespace
}  // namespace levelsmith::cli
