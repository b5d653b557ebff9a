// A game from a designer's file: in the database, in packs and recipes, and when its rules change.
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "pack/designer.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view pulling_game = R"(title Tug

OBJECTS

Background
black

Goal
yellow

Wall
gray

Player
blue

Crate
orange

LEGEND

. = Background
# = Wall
p = Player
c = Crate
g = Goal

SOUNDS

COLLISIONLAYERS

Background
Goal
Player, Wall, Crate

RULES

[ > Player | Crate ] -> [ > Player | > Crate ] (push)
[ < Player | Crate ] -> [ < Player | < Crate ] (pull)

WINCONDITIONS

All Goal on Crate

LEVELS

######
#pc.g#
######

#######
#.....#
#.gpc.#
#######

#######
#.gp.c#
#######
)";

class OwnGame : public FolderTest {
 protected:
  OwnGame() { folder.write("game/my.txt", source); }

  void edit(std::string_view from, std::string_view to) {
    ASSERT_NE(source.find(from), std::string::npos) << from;
    for (auto at = source.find(from); at != std::string::npos; at = source.find(from, at + to.size()))
      source.replace(at, from.size(), to);
    folder.write("game/my.txt", source);
  }

  /// The same rules, with other looks, and with the characters of the crate and the goal exchanged.
  void repaint() {
    edit("orange", "#123456");
    edit("c = Crate\ng = Goal", "g = Crate\nc = Goal");
    for (std::size_t at = source.find("LEVELS"); at < source.size(); ++at) {
      if (source[at] == 'c' || source[at] == 'g') source[at] = source[at] == 'c' ? 'g' : 'c';
    }
    folder.write("game/my.txt", source);
  }

  void drop_pulling() { edit("[ < Player | Crate ] -> [ < Player | < Crate ] (pull)\n", ""); }

  /// That field of each record.
  [[nodiscard]] nlohmann::json all(const char* field, const std::string& arguments) const {
    nlohmann::json values = nlohmann::json::array();
    for (const auto& record : records(arguments)) values.push_back(record.at(field));
    return values;
  }

  std::string source{pulling_game};
};

TEST_F(OwnGame, TheDatabaseNeedsNoFile) {
  const auto ids = all("id", "import game/my.txt");
  ASSERT_EQ(ids.size(), 3);
  const std::string name = all("game", "query").at(0);
  run("merge levels.db --db b.db && rm -r game levels.db && mv b.db levels.db");
  EXPECT_EQ(all("id", "query --game " + name), ids);
  EXPECT_EQ(all("id", "query --tag needs-pull"), nlohmann::json::array({ids[2]}));
  EXPECT_THAT(run("stats"), HasSubstr("needs-pull"));
  EXPECT_THAT(run("show " + ids[0].get<std::string>()), HasSubstr("#pc.g#"));
  run("rerate --all && levelsmith mark --reject " + ids[1].get<std::string>());
  run("pack --count 2 --name p");
  EXPECT_THAT(run("pack --from p --out x.txt && cat x.txt"),
              testing::StartsWith(source.substr(0, source.find("LEVELS"))));
  EXPECT_THAT(shell("levelsmith query --game my.txt").err, HasSubstr("or the file of a game"));
}

TEST_F(OwnGame, AnotherFileOfTheSameRulesFindsTheLevelsAndGivesThemItsLooks) {
  const auto ids = all("id", "pack game/my.txt --name p");
  repaint();
  EXPECT_EQ(all("id", "query --game game/my.txt"), ids);
  EXPECT_EQ(all("board", "query --game game/my.txt").at(0).at(1), "#pg.c#");
  EXPECT_EQ(all("board", "query").at(0).at(1), "#pc.g#");
  run("pack --from p --game game/my.txt --out x.txt");
  EXPECT_THAT(read_file(folder.file("x.txt")), HasSubstr("#123456"));
  EXPECT_EQ(all("id", "solve x.txt"), ids);
  run("import game/my.txt");
  EXPECT_EQ(all("board", "pack --from p").at(0).at(1), "#pg.c#");
  EXPECT_THAT(shell("levelsmith pack --from p --game game/my.txt --out game/my.txt").err,
              HasSubstr("overwrite"));
}

TEST_F(OwnGame, RecheckTellsWhatNewRulesDidAndLeavesTheOldLevels) {
  const auto ids = all("id", "import game/my.txt");
  run("mark --keep --label first " + ids[0].get<std::string>());
  const std::string before = run("query --format jsonl");
  EXPECT_EQ(run("recheck game/my.txt"), "");
  repaint();
  drop_pulling();
  const ProgramResult result = shell("levelsmith recheck game/my.txt");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out,
              testing::ContainsRegex(ids[2].get<std::string>() + " .*: was 4 moves, now unsolvable"));
  EXPECT_THAT(result.out, HasSubstr("was 2 moves, now 6 moves"));
  EXPECT_THAT(result.out, Not(HasSubstr(ids[0].get<std::string>())));
  EXPECT_EQ(run("query --format jsonl"), before);
  EXPECT_EQ(all("id", "query --game game/my.txt").size(), 0);
  EXPECT_EQ(shell("levelsmith recheck game/my.txt --import").exit_code, 1);
  EXPECT_EQ(all("length", "query --game game/my.txt --kept --label first"), nlohmann::json::array({2}));

  edit("All Goal on Crate", "Some Goal on Crate");
  edit("title Tug", "title Shove");
  EXPECT_THAT(shell("levelsmith recheck game/my.txt").err, HasSubstr("give --game one of"));
}

TEST_F(OwnGame, ARecipeKeepsTheLevelsThatNewLooksOrRulesLeaveWhole) {
  run("import game/my.txt");
  folder.write("game/tug.toml", "game = 'my.txt'\ncurve = 'climb'\ncount = 3\ntime = '1s'\n");
  const std::string build = "pack --recipe game/tug.toml";
  const auto ids = all("id", build);
  ASSERT_EQ(ids.size(), 3);
  repaint();
  EXPECT_EQ(all("id", build + " --db new.db"), ids);
  EXPECT_EQ(all("id", build), ids);
  edit("(push)\n", "(push)\n[ action Player | Crate ] -> [ Crate | Player ] (trade)\n");
  const auto boards = all("board", "pack --from tug");
  EXPECT_EQ(all("board", build + " --db newer.db"), boards);
  EXPECT_NE(all("id", build), ids);
  EXPECT_EQ(all("board", "pack --from tug"), boards);
}

TEST_F(OwnGame, ARecipeSaysWhichLevelsNewRulesBrokeAndKeepsAChosenOneUntilTold) {
  run("import game/my.txt");
  folder.write("game/tug.toml", "game = 'my.txt'\ncurve = 'climb'\ncount = 3\ntime = '1s'\n");
  const auto ids = all("id", "query");
  run("pack --recipe game/tug.toml");
  const auto built = all("id", "pack --from tug");
  const auto place = std::ranges::find(built, ids[2]) - built.begin();
  run("pack --from tug --put " + std::to_string(place % 3 + 1) + "=" + ids[2].get<std::string>());
  drop_pulling();
  EXPECT_THAT(shell("levelsmith pack --recipe game/tug.toml").err, HasSubstr("put there by hand"));
  EXPECT_THAT(shell("levelsmith pack --recipe game/tug.toml --replace").err,
              HasSubstr("The new rules broke level"));
}

TEST_F(OwnGame, IsGeneratedInShardsAndForAPack) {
  for (const char* shard : {"1/2 --db a.db", "2/2 --db b.db"})
    run(std::string("generate --game game/my.txt --count 2 --size 6x6 --objects crate=1 --counter-moves 1.. "
                    "--shard ") +
        shard);
  run("merge a.db b.db && levelsmith generate --resume");
  EXPECT_THAT(all("counter_moves", "query"),
              testing::AllOf(testing::SizeIs(2), testing::Each(testing::Ge(1))));
  EXPECT_EQ(all("id", "query --counter-moves 0").size(), 0);
  run("pack --game game/my.txt --count 3 --size 6x6 --length ..6 --curve climb --db new.db --out x.txt");
  EXPECT_EQ(all("status", "solve x.txt"), nlohmann::json::array({"solved", "solved", "solved"}));
}

TEST_F(OwnGame, AMistakeInTheFileNamesItsLine) {
  edit("All Goal on Crate", "All Goal on Box");
  EXPECT_THAT(shell("levelsmith query --game game/my.txt").err, HasSubstr("game/my.txt:43: "));
  folder.write("plain.level", "S.G\n");
  EXPECT_THAT(shell("levelsmith query --game plain.level").err, HasSubstr("does not hold the rules"));
}

TEST_F(OwnGame, LevelsFollowAnObjectThatGetsANewNameAndCharacter) {
  run("import game/my.txt");
  const nlohmann::json lengths = all("length", "query");
  repaint();
  edit("Crate", "Box");
  folder.write("stored.level", run("query --game game/my.txt --format level"));
  EXPECT_EQ(all("length", "solve --game game/my.txt stored.level"), lengths);
  run("pack --game game/my.txt --count 2 --out new.txt");
  EXPECT_THAT(read_file(folder.file("new.txt")), HasSubstr("g = Box"));
}

TEST_F(OwnGame, UnderNewRulesAnObjectIsNotTakenForAnother) {
  run("import game/my.txt");
  repaint();
  drop_pulling();
  edit("Crate", "Box");
  const ProgramResult result = shell("levelsmith recheck game/my.txt");
  EXPECT_THAT(result.out + result.err,
              testing::AllOf(HasSubstr("no crate any more"), Not(HasSubstr("unsolvable"))));
}

TEST_F(OwnGame, EndingsAreNamedAndNeitherStoredNorPacked) {
  folder.write("game/my.txt", source + "\n###\n#p#\n###\n\n####\n#cg#\n####\n");
  EXPECT_THAT(shell("levelsmith solve game/my.txt").err,
              testing::AllOf(HasSubstr("an ending"), HasSubstr("no player")));
  EXPECT_THAT(run("import game/my.txt"), HasSubstr("2 left out as no puzzle"));
  EXPECT_EQ(all("id", "pack game/my.txt").size(), 3);
}

}  // namespace
}  // namespace levelsmith::test
