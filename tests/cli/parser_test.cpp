#include "cli/arguments/parser.hpp"

#include <gmock/gmock.h>

#include "engine/core/error.hpp"
#include "support/files.hpp"

namespace levelsmith::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Parsed {
  explicit Parsed(const std::vector<std::string>& arguments) {
    usage.list("PATH", paths, path(), "");
    usage.option("--max-states", states, count(), "");
    usage.option("--length", length, count_range(), "");
    usage.option("--name", name, text(), "");
    usage.comma_list("--tag", tags, text(), "");
    usage.flag("--strict", strict, "");
    usage.config_file();
    wants_help = !parse_arguments(arguments, usage);
  }

  Usage usage;
  std::vector<std::string> paths;
  int states = 7;
  Range<int> length;
  std::string name;
  std::vector<std::string> tags;
  bool strict = false;
  bool wants_help = false;
};

std::string complaint_about(const std::vector<std::string>& arguments) {
  try {
    const Parsed parsed(arguments);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Arguments, OptionsDoNotSwallowPaths) {
  const Parsed parsed(
      {"a", "--tag", "x,y", "b", "--strict", "-", "--tag=z", "[c,d]", "--name", "[e]", "--", "--f", "g"});
  EXPECT_THAT(parsed.paths, ElementsAre("a", "b", "-", "[c,d]", "--f", "g"));
  EXPECT_THAT(parsed.tags, ElementsAre("x", "y", "z"));
  EXPECT_EQ(parsed.name, "[e]");
  EXPECT_TRUE(parsed.strict);
  EXPECT_FALSE(parsed.usage.given("--max-states"));
  EXPECT_EQ(parsed.states, 7);
}

TEST(Arguments, ASecondValueIsRefusedAndHelpWins) {
  EXPECT_EQ(complaint_about({"--max-states", "1", "--max-states=2"}),
            "--max-states is given twice, as '1' and '2', but takes one value");
  EXPECT_THAT(complaint_about({"--strict", "--strict=false"}), HasSubstr("twice"));
  EXPECT_THAT(complaint_about({"--config", "a", "--config", "b"}), HasSubstr("twice"));
  EXPECT_EQ(Parsed({"--max-states", "2", "--strict", "--max-states=2", "--strict"}).states, 2);
  EXPECT_TRUE(Parsed({"--max-states", "x", "-h"}).wants_help);
}

TEST(Arguments, MistakesAreNamed) {
  EXPECT_EQ(complaint_about({"--lenght", "3"}), "unknown option --lenght; did you mean --length?");
  EXPECT_EQ(complaint_about({"--max-states", "-1"}),
            "--max-states: expected a whole number of 0 or more, not '-1'");
  EXPECT_THAT(complaint_about({"--length"}), HasSubstr("--length"));
  EXPECT_THAT(complaint_about({"--name", "--strict"}), HasSubstr("--name"));
  EXPECT_THAT(complaint_about({"--name", ""}), HasSubstr("empty"));
}

TEST(ConfigFile, GivesTheSameHoweverItIsTyped) {
  const test::TempFolder folder;
  for (const char* text : {
           "max-states = 1000\nlength = \"15..\"\ntag = [\"x\", \"y\"]\nstrict = true\nname = \"a#1 "
           "b\"\n",
           "\xEF\xBB\xBF# a recipe\r\n\r\nMax_States=0x3e8 # plenty\r\n  length = '15..'\r\ntag = 'x, y'\r\n"
           "strict=1\r\nname='a#1 b'",
           "[generate]\n--max-states = '1k'\nlength = '15 ..'\ntag = ['x', 'y']\nstrict = 'yes'\nname = 'a#1 "
           "b'\n",
           "max-states = +1_000\nlength = '15..'\ntag = [\n  'x', # one\n  'y',\n]\nstrict = true\nname = "
           "'a#1 b'\n",
       }) {
    const Parsed parsed({"--config", folder.write("recipe.toml", text)});
    EXPECT_EQ(parsed.states, 1000) << text;
    EXPECT_EQ(parsed.length, Range<int>{.low = 15}) << text;
    EXPECT_THAT(parsed.tags, ElementsAre("x", "y")) << text;
    EXPECT_EQ(parsed.name, "a#1 b") << text;
    EXPECT_TRUE(parsed.strict) << text;
  }
}

TEST(ConfigFile, TakesValuesAsTomlReadsThem) {
  const test::TempFolder folder;
  const auto name = [&](const char* text) { return Parsed({"--config", folder.write("r.toml", text)}).name; };
  EXPECT_EQ(name("name = 2048"), "2048");
  EXPECT_EQ(name("strict = true\r\nname = 2027-01-04\r\n"), "2027-01-04");
  EXPECT_EQ(name(R"(name = 'AC\DC')"), R"(AC\DC)");
  EXPECT_EQ(name(R"(name = "say \"\u00e9\"")"), "say \"é\"");
}

TEST(ConfigFile, ABareValueIsToBeQuoted) {
  const test::TempFolder folder;
  for (const std::string line :
       {"name = Tom", "name = true story", "name = nothing", "name = 1.10", "length = 3..", "length = ..3",
        "length = 1..3", "name = 8x8", "max-states = 1k", "max-states = 1,000", "tag = [x, y]",
        "name = 99999999999999999999", "name = ../a", "name = 3=a.level"}) {
    for (const char* ending : {"", "\n"}) {
      EXPECT_THAT(complaint_about({"--config", folder.write("r.toml", "strict = true\n" + line + ending)}),
                  testing::AllOf(HasSubstr("r.toml:2: "), HasSubstr("put the value in quotes")))
          << line;
    }
  }
}

TEST(ConfigFile, TheCommandLineWins) {
  const test::TempFolder folder;
  const std::string file =
      folder.write("recipe.toml", "max-states = 1\ntag = 'x'\nstrict = true\nname = 'n'\n");
  const Parsed parsed({"--tag", "z", "--config", file, "--max-states", "2", "--strict=false"});
  EXPECT_EQ(parsed.states, 2);
  EXPECT_THAT(parsed.tags, ElementsAre("z"));
  EXPECT_FALSE(parsed.strict);
  EXPECT_TRUE(parsed.usage.given("--name"));
}

TEST(ConfigFile, MistakesNameTheirLine) {
  const test::TempFolder folder;
  const auto complaint = [&](const char* text) {
    return complaint_about({"--config", folder.write("r.toml", text)});
  };
  EXPECT_THAT(complaint("\nlenght = 3\n"),
              HasSubstr("r.toml:2: unknown option 'lenght'; did you mean length?"));
  EXPECT_THAT(complaint("length = '9..3'\n"), HasSubstr("r.toml:1: --length: the range"));
  EXPECT_THAT(complaint("length: 3\n"),
              HasSubstr("r.toml:1: Error while parsing key-value pair: expected '='"));
  EXPECT_THAT(complaint("name = 'a'\nName = 'b'\n"), HasSubstr("r.toml:2: 'name' is given twice"));
  EXPECT_THAT(complaint("name = 'a'\n[hard]\n"), HasSubstr("r.toml:2: a config file holds one set"));
  EXPECT_THAT(complaint("tag = ['x',\n"), HasSubstr("r.toml:1: Error while parsing array"));
  EXPECT_THAT(complaint("name = 'a\n'"), HasSubstr("r.toml:1: Error while parsing literal string"));
  EXPECT_THAT(complaint("name = 'a' b\n"), HasSubstr("r.toml:1: Error while parsing key-value pair"));
  EXPECT_THAT(complaint_about({"--config", folder.file("none")}), HasSubstr("No such file"));
  EXPECT_THAT(complaint_about({"--config", folder.path()}), HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace levelsmith::cli
