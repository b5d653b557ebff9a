#include <gmock/gmock.h>

#include <filesystem>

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
  const std::string checksums = "cksum levels/* levels.db recipe";
  const std::string before = shell(checksums).out;
  for (const std::string command : {
           "show levels/a.level --format svg --out levels/a.level",
           "show levels/a.level --format svg --out link",
           "show levels --format svg --out levels/b.txt",
           "show --format svg --out levels/b.txt <levels/b.txt",
           "show link --format svg --out levels.db-wal",
           "explain link --format svg --out ./levels/a.level",
           "explain link --model recipe --format svg --out recipe",
           "explain link --format svg --out levels.db",
           "pack --config recipe --format json --out recipe",
           "calibrate recipe --out recipe",
           "calibrate recipe --levels levels --out link",
       }) {
    const ProgramResult result = shell("levelsmith " + command);
    EXPECT_EQ(result.exit_code, 2) << command;
    EXPECT_THAT(result.err, HasSubstr("would overwrite")) << command;
  }
  EXPECT_EQ(shell(checksums).out, before);
  EXPECT_EQ(shell("set -e; for _ in 1 2; do levelsmith show levels --out levels/sheet.svg; done").exit_code,
            0);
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
