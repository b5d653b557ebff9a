#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "db/store.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/search/solver.hpp"
#include "pack/designer.hpp"
#include "support/games.hpp"

namespace levelsmith {
namespace {

using testing::HasSubstr;
using testing::Not;

class PackCommand : public test::FolderTest {
 protected:
  /// With real solutions, and difficulties that rise in the order given.
  void store(const std::string& text) const {
    std::vector<RatedLevel> levels;
    for (const Entry& entry : read_entries(text)) {
      const Level& level = entry.level;
      const Answer answer = Solver().solve(*level.game, level.board, {});
      ASSERT_EQ(answer.status, Status::solved) << level.name;
      levels.push_back({level_id(*level.game, level.board),
                        level,
                        {.answer = answer, .difficulty = 10 + 3 * levels.size(), .version = "test"}});
    }
    db::Store(folder.file("levels.db"), db::Access::create, shared_catalog()).insert(levels);
  }

  void store_awkward_levels() const { store(test::read_file(test::source_path("tests/pack/awkward.level"))); }

  /// Each is a longer walk than the last; from the 19th they are too wide for the contest.
  void store_walks(int count) const {
    std::string text;
    for (int gap = 0; gap < count; ++gap)
      text += fmt::format(">R{}X\n{}\n\n", std::string(gap, '.'), std::string(gap + 3, '#'));
    store(text);
  }

  [[nodiscard]] bool exists(std::string_view name) const {
    return std::filesystem::exists(folder.file(name));
  }
};

TEST_F(PackCommand, LevelFilesReadBackWithNamesParsAndWinningSolutions) {
  store_awkward_levels();
  ASSERT_EQ(shell("levelsmith pack --count 4 --out pack.txt").exit_code, 0);
  const std::vector<Entry> entries = read_entries(file("pack.txt"));
  ASSERT_EQ(entries.size(), 4U);
  EXPECT_EQ(entries[0].level.name, "</script><img src=x>");
  EXPECT_EQ(entries[1].level.par, 46);
  EXPECT_EQ(entries[2].level.game->name(), "snakebird-classic");
  for (const Entry& entry : entries) {
    EXPECT_TRUE(
        replay(*entry.level.game, entry.level.board, entry.level.given_solution.value_or(Moves{})).wins());
  }
}

TEST_F(PackCommand, LevelsWithoutANameOrAnAuthorTakeThePacks) {
  folder.write("in.xsb", "#####\n#@$.#\n#####\nTitle: Own\nAuthor: Ann\n\n######\n#@$ .#\n######\n");
  run("pack in.xsb --author 'Bo & Co' --name p");
  run("pack --from p --out p.xsb --out p.slc --out p.json --out p.pdf");
  for (const char* name : {"p.xsb", "p.slc"}) {
    const std::vector<Entry> entries = read_entries(file(name));
    ASSERT_EQ(entries.size(), 2U);
    EXPECT_EQ(entries[0].level.name + " by " + entries[0].level.author, "Own by Ann");
    EXPECT_EQ(entries[1].level.name + " by " + entries[1].level.author, "2 by Bo & Co");
  }
  EXPECT_EQ(nlohmann::json::parse(file("p.json"))["author"], "Bo & Co");
  EXPECT_THAT(shell("pdftotext p.pdf -").out, HasSubstr("by Bo & Co"));
}

TEST_F(PackCommand, NamesStayText) {
  store_awkward_levels();
  ASSERT_EQ(
      shell("levelsmith pack --count 4 --title '<i>a & b' --out p.csv --out p.html --out p.pdf").exit_code,
      0);
  EXPECT_THAT(file("p.csv"), HasSubstr("'=1+1"));
  EXPECT_THAT(file("p.html"), testing::AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<i>")), HasSubstr("蛇")));
  const std::string text = shell("pdftotext p.pdf -").out;
  for (const char* name :
       {"</script><img src=x>", "=1+1", "<i>a & b", "How to play", "Solutions", "46 moves"}) {
    EXPECT_THAT(text, HasSubstr(name));
  }
}

TEST_F(PackCommand, NoFormatGivesAwayASolutionWhenAskedNotTo) {
  store("solution: Rrrrr\n>R...X\n######\n");
  const std::vector<std::pair<std::string, std::string>> spoilers{{"json", "rrrr"},
                                                                  {"jsonl", "rrrr"},
                                                                  {"csv", "rrrr"},
                                                                  {"level", "rrrr"},
                                                                  {"snakefall", "replay"},
                                                                  {"html", "\"direction\""},
                                                                  {"pdf | pdftotext - -", "Solutions"}};
  for (const auto& [format, spoiler] : spoilers) {
    EXPECT_THAT(shell("levelsmith pack --count 1 --format " + format).out, HasSubstr(spoiler));
    const test::ProgramResult bare = shell("levelsmith pack --count 1 --no-solutions --format " + format);
    EXPECT_EQ(bare.exit_code, 0);
    EXPECT_THAT(bare.out, Not(HasSubstr(spoiler))) << format;
  }
}

TEST_F(PackCommand, ContestFilesKeepTheLimitsAndMatchTheirAnswers) {
  store_walks(21);
  const test::ProgramResult result = shell("levelsmith pack --count 18 --out round.in");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr("Left out 3 levels"));
  EXPECT_THAT(file("round-1.in"), testing::StartsWith("10\n2 3\n>RX\n###\n"));
  EXPECT_THAT(file("round-2.in"), testing::StartsWith("8\n"));
  EXPECT_THAT(file("round-1.out"), testing::EndsWith("Case #10: 10\n"));
  EXPECT_THAT(file("round-2.out"), testing::StartsWith("Case #1: 11\n"));
}

TEST_F(PackCommand, SavedPacksAreListedExportedAndExcluded) {
  store_walks(10);
  const std::string first = shell("levelsmith pack --count 5 --seed 3 --name spring").out;
  EXPECT_THAT(shell("levelsmith pack --list").out, testing::ContainsRegex("spring +5 .* --count 5 --seed 3"));
  EXPECT_EQ(shell("levelsmith pack --from spring").out, first);
  const std::vector<std::string> sequel =
      test::lines_of(shell("levelsmith pack --count 5 --exclude spring").out);
  ASSERT_EQ(sequel.size(), 6U);
  for (std::size_t row = 1; row < sequel.size(); ++row)
    EXPECT_THAT(first, Not(HasSubstr(sequel[row].substr(5, 16))));

  EXPECT_EQ(shell("levelsmith pack --count 5 --seed 3 --name spring").exit_code, 0);
  EXPECT_EQ(shell("levelsmith pack --count 4 --name spring --out x.json").exit_code, 2);
  EXPECT_FALSE(exists("x.json"));
  EXPECT_EQ(shell("levelsmith pack --count 4 --name spring --replace").exit_code, 0);
  EXPECT_EQ(test::lines_of(shell("levelsmith pack --from spring").out).size(), 5U);
}

TEST_F(PackCommand, ReportsAShortfall) {
  store_walks(6);
  const test::ProgramResult some = shell("levelsmith pack --band beginner:2,easy:5 --out some.jsonl");
  EXPECT_EQ(some.exit_code, 1);
  EXPECT_THAT(some.err, HasSubstr("Found 2 of 5 easy levels"));
  EXPECT_EQ(test::lines_of(file("some.jsonl")).size(), 4U);
  EXPECT_EQ(shell("levelsmith pack --band expert --out none.html").exit_code, 1);
  EXPECT_FALSE(exists("none.html"));
}

TEST_F(PackCommand, AFailureLeavesEveryFileAndPackAsItWas) {
  store_awkward_levels();
  EXPECT_EQ(
      shell("echo old > p.json; levelsmith pack --count 4 --name a --out p.json --out no/p.html").exit_code,
      3);
  EXPECT_EQ(shell("ulimit -f 40; levelsmith pack --count 4 --format html --out p.json").exit_code, 3);
  EXPECT_EQ(shell("cat p.json; levelsmith pack --list; ls -A | grep -v levels.db").out, "old\np.json\n");
}

TEST_F(PackCommand, RefusesWhatItCannotDo) {
  store_awkward_levels();
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"--out pack.doc", "cannot tell a format"},
      {"--out levels.db --format json", "overwrite the database"},
      {"--band easy:2,hard", "one quota"},
      {"--band easy:2 --count 3", "add up to 2"},
      {"--from spring", "spring"},
      {"--from spring --seed 2", "takes no --seed"},
      {"--name a,b", "comma"},
      {"--out round.in", "one game"},
      {"--game snakebird --format contest", ".out file"},
      {"--game laser-maze --format snakefall", "level 1 of the pack"}};
  for (const auto& [arguments, cause] : refusals) {
    const test::ProgramResult result = shell("levelsmith pack " + arguments);
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST_F(PackCommand, ADeletedLevelIsNamedWhereverItsPackIsUsed) {
  store_walks(4);
  const std::string id =
      test::lines_of(shell("levelsmith pack --count 4 --name a >/dev/null && sqlite3 levels.db "
                           "'DELETE FROM levels WHERE seq = 2 RETURNING id'")
                         .out)
          .at(0);
  const test::ProgramResult written = shell("levelsmith pack --from a --out a.jsonl");
  EXPECT_EQ(written.exit_code, 1);
  EXPECT_THAT(written.err, HasSubstr("1 level short. Deleted from the database: " + id));
  EXPECT_EQ(test::lines_of(file("a.jsonl")).size(), 3);
  const test::ProgramResult listed = shell("levelsmith pack --list");
  EXPECT_THAT(listed.out, testing::ContainsRegex("\na +3 "));
  EXPECT_THAT(listed.err, HasSubstr(id));
  EXPECT_EQ(shell("levelsmith merge levels.db --db b.db && levelsmith pack --db b.db --from a").exit_code, 0);
}

TEST_F(PackCommand, TheManualsWayDeletesALevelOfAPack) {
  store_walks(4);
  const test::ProgramResult result = shell(fmt::format(
      R"sh(levelsmith pack --count 4 --name a >/dev/null && id=$(sqlite3 levels.db 'SELECT min(id) FROM levels') &&
         sed -n "/^PRAGMA foreign_keys/,/^DELETE FROM levels/{{s/ID/$id/;p}}" '{}' | sqlite3 -bail levels.db &&
         levelsmith pack --from a --format jsonl)sh",
      std::string(test::source_path("docs/database.md"))));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_EQ(test::lines_of(result.out).size(), 3);
}

TEST_F(PackCommand, ShowFindsStoredLevelsByNameAndIdAndKeepsTheirSolutions) {
  store_awkward_levels();
  const std::string shown = shell("levelsmith show =1+1").out;
  EXPECT_THAT(shown,
              testing::AllOf(HasSubstr("46 moves"), HasSubstr("....#..G<<^"), Not(HasSubstr("solution"))));
  EXPECT_EQ(
      shell("levelsmith show $(levelsmith pack --count 4 | awk '$1 == 2 { print substr($2, 1, 8) }')").out,
      shown);
  EXPECT_THAT(shell("levelsmith show =1+1 --format jsonl").out, HasSubstr("\"length\":46,\"solution\":null"));
  EXPECT_EQ(shell("levelsmith show nothing").exit_code, 2);
}

}  // namespace
}  // namespace levelsmith
