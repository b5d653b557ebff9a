#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <set>

#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

class EveryCommand : public testing::Test {
 protected:
  EveryCommand() {
    folder.write("levels/a.level", "name: a\x1b[2J\nauthor: b\x1b[2J\nS..G\n");
    folder.write("levels/b.txt", "S...G\n");
    folder.write("recipe", "count = 1\n");
    EXPECT_EQ(shell("levelsmith import levels && ln -s levels/a.level link").exit_code, 0);
  }

  [[nodiscard]] ProgramResult shell(const std::string& script) const {
    return run_shell(script, {.folder = folder.path()});
  }

  TempFolder folder;
};

TEST_F(EveryCommand, KeepsItsInputs) {
  folder.write("model", R"({"levelsmith_model": 1, "weights": {}})");
  folder.write("game/pin.level", "S....G\n");
  folder.write("game/game.toml", "count = 1\npin = \"1=pin.level\"\n");
  folder.write("game/own.toml", "count = 1\ndb = \"own.db\"\n");
  folder.write("plays.csv", "level,seconds\na,1\n");
  ASSERT_EQ(
      shell("levelsmith pack --count 2 --name p && ln levels/a.level twin && ln -s levels linked").exit_code,
      0);

  // Each command with each kind of input that it has, and the names of that input.
  const std::vector<std::string> level{"levels/a.level", "./game/../levels/a.level", "link", "twin",
                                       "linked/a.level"};
  const std::vector<std::string> database{"levels.db", "levels.db-wal", "levels.db-shm"};
  std::vector<std::pair<std::string, std::vector<std::string>>> uses{
      {"convert link --to level", level},
      {"convert levels --to level", {"levels/b.txt"}},
      {"convert --to level <link", {"twin"}},
      {"explain link --model model --format svg", {"model"}},
      {"show --format svg <levels/b.txt", {"levels/b.txt"}},
      {"pack --model model --format json", {"model"}},
      {"pack --config recipe --format json", {"recipe"}},
      {"pack --from p --put 2=levels/b.txt --format json", {"levels/b.txt"}},
      {"pack --recipe game/game.toml --format json", {"game/game.toml", "game/pin.level", "game/game.lock"}},
      {"pack --recipe game/own.toml --format json", {"own.db"}},
      {"calibrate plays.csv", {"plays.csv", "levels.db"}},
      {"calibrate plays.csv --levels levels", {"link", "levels/b.txt"}},
  };
  for (const std::string command : {"show", "explain", "pack"}) {
    uses.emplace_back(command + " link --format jsonl", level);
    uses.emplace_back(command + " link --format jsonl", database);
    uses.push_back({command + " levels --format jsonl", {"link", "levels/b.txt"}});
  }

  const std::string checksums = "find . -type f | sort | xargs cksum";
  const std::string before = shell(checksums).out;
  std::set<std::string> tried;
  for (const auto& [command, inputs] : uses) {
    tried.insert(command.substr(0, command.find(' ')));
    for (const std::string& input : inputs) {
      const ProgramResult result = shell(("levelsmith " + command).append(" --out ").append(input));
      EXPECT_EQ(result.exit_code, 2) << command << ' ' << input;
      EXPECT_THAT(result.err, HasSubstr("would overwrite")) << command << ' ' << input;
    }
  }
  EXPECT_EQ(shell(checksums).out, before);
  const std::string writers =
      shell(R"(for command in $(levelsmith --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'); do
      if levelsmith $command --help | grep -e '^ *--out ' >/dev/null; then echo $command; fi; done)")
          .out;
  EXPECT_THAT(lines_of(writers), testing::UnorderedElementsAreArray(tried));
}

TEST_F(EveryCommand, ReplacesItsOwnOutputAmongItsInputs) {
  for (const std::string command :
       {"show levels --out levels/sheet.svg", "show levels --out levels/sheet.png",
        "pack levels --out levels/pack.json --out levels/pack.html"}) {
    for (int run = 0; run < 2; ++run) EXPECT_EQ(shell("levelsmith " + command).exit_code, 0) << command;
  }
}

TEST_F(EveryCommand, KeepsAModelThatWasNotNamed) {
  folder.write("model.json", "mine");
  const ProgramResult result = shell("levelsmith calibrate recipe");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("give --out model.json"));
}

TEST_F(EveryCommand, LeavesNoStagedFileWhenItIsEnded) {
  // Nobody reads the pipe, so the command waits there with the page still staged.
  ASSERT_EQ(shell("mkfifo pipe.json").exit_code, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Process pack({"env", "--default-signal", program_path(), "pack", "--count", "1", "--out", "pipe.json",
                  "--out", "page.html"},
                 {.folder = folder.path()});
    ASSERT_EQ(shell("timeout 60 sh -c 'until ls .levelsmith-*; do sleep 0.02; done'").exit_code, 0);
    pack.signal(signal);
    EXPECT_EQ(pack.wait().exit_code, 128 + signal);
    EXPECT_THAT(shell("ls -A").out, testing::Not(HasSubstr(".tmp")));
  }
}

TEST_F(EveryCommand, KeepsAReadOnlyFile) {
  std::filesystem::permissions(folder.write("kept", "old"), std::filesystem::perms::owner_read);
  for (const std::string command :
       {"show link --format svg", "explain link --format svg", "pack --count 1 --format json"}) {
    const ProgramResult result = shell("levelsmith " + command + " --out kept");
    EXPECT_EQ(result.exit_code, 3) << command;
    EXPECT_THAT(result.err, HasSubstr("read-only")) << command;
  }
  EXPECT_EQ(read_file(folder.file("kept")), "old");
}

TEST_F(EveryCommand, SpellsOutEscapeBytes) {
  const ProgramResult result = shell(R"(e=$'\e[2J'; cp link "$e.level"; cp levels.db "$e.db"
      levelsmith pack --count 2 --name "$e" --out "$e.json"; levelsmith pack --list; levelsmith pack --from "$e"
      levelsmith pack --count 1 --exclude "$e" --name "$e"; levelsmith pack --from "x$e"
      for command in solve rate validate show explain import polish; do levelsmith $command "$e.level"; done
      levelsmith tweak "$e.level" --goal harder; levelsmith merge levels.db --db "$e.db"
      for command in query stats rerate 'generate --game laser-maze --count 1'; do levelsmith $command --db "$e.db"; done)");
  EXPECT_THAT(result.out, HasSubstr("\n\\x1b[2J "));
  EXPECT_THAT(result.out + result.err, testing::Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace levelsmith::test
