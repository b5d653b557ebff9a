// A designer's week with the program: marks, edits, recipes and daily packs.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "pack/designer.hpp"

namespace levelsmith::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Curating : public FolderTest {
 protected:
  Curating() { folder.write("mine.level", "name: Mine\nS..#..\n.#...G\n"); }

  void generate(int count, int seed = 1) const {
    run(fmt::format("generate --game laser-maze --method random --no-polish --count {} --seed {}", count,
                    seed));
  }

  /// Counted from 1.
  static std::vector<std::size_t> changed_places(const Ids& before, const Ids& after) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
      if (i >= before.size() || i >= after.size() || before[i] != after[i]) places.push_back(i + 1);
    }
    return places;
  }
};

TEST_F(Curating, ARejectedLevelAndItsTwinsStayOutUntilTheMarkIsCleared) {
  folder.write("a.level", "S.....#\n#####.#\nG.....#\n");
  folder.write("twin.level", "S......\n#####.#\nG.....#\n");
  const std::string id = ids("import a.level mine.level").at(0);
  const std::string twin = ids("import twin.level a.level --db other.db").at(0);
  run("mark --reject " + id.substr(0, 6));
  EXPECT_THAT(run("import a.level twin.level"), HasSubstr("2 left out as rejected"));
  EXPECT_THAT(shell("levelsmith merge other.db").err, HasSubstr("left out 1 near twin"));
  EXPECT_EQ(ids("query").size(), 1);
  EXPECT_EQ(ids("query --rejected"), Ids{id});

  run("merge levels.db --db other.db");
  EXPECT_THAT(ids("query --db other.db"), testing::AllOf(Contains(twin), Not(Contains(id))));
  EXPECT_EQ(shell("levelsmith pack --db other.db --count 2").exit_code, 1);
  run("mark --db other.db --keep " + twin);
  EXPECT_THAT(ids("pack --db other.db --count 2"), Contains(twin));

  run("mark --clear " + id);
  run("import twin.level");
  EXPECT_THAT(ids("query"), testing::IsSupersetOf({id, twin}));
}

TEST_F(Curating, GeneratingNeverBringsBackATwinEvenWhenTwinsAreAllowed) {
  const std::string options =
      "generate --game laser-maze --size 8x8 --length 12.. --count 3 --min-distance 0";
  const Ids first = ids(options + " --db first.db");
  // A row of wall below makes another level of each, with the same solution.
  run("query --db first.db --format level | sed '/^$/i ########' | sed '$a ########' | levelsmith import -");
  run(fmt::format("mark --reject {}", fmt::join(ids("query"), " ")));
  const Ids second = ids(options);
  EXPECT_EQ(second.size(), 3);
  EXPECT_THAT(second, testing::Each(Not(testing::AnyOfArray(first))));
}

TEST_F(Curating, MarksSurviveMergeAndRerateAndCanBeAskedFor) {
  generate(5);
  const std::string id = ids("query").at(2);
  run("mark --keep --name 'The <b>' --note 'for the end' --label Finale,night " + id);
  run("merge levels.db --db b.db && levelsmith rerate --all --db b.db && levelsmith merge levels.db --db "
      "b.db");
  const Records found = records("query --db b.db --label FINALE --label night --kept");
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["name"], "The <b>");
  EXPECT_EQ(found[0]["notes"], "for the end");
  EXPECT_EQ(found[0]["labels"], nlohmann::json({"finale", "night"}));
  EXPECT_EQ(shell("levelsmith mark --reject nothing " + id).exit_code, 2);
  EXPECT_THAT(run("mark 'The <b>' --unlabel night"), HasSubstr("kept; name: The <b>; labels: finale; notes"));
}

TEST_F(Curating, FiltersByPiecesTagsAndLikeness) {
  folder.write("birds.level",
               "name: one\n>R..X\n#####\n\nname: two\n>R.X.G<\n#######\n\n"
               "name: drop\n>R...\n##...\n##..X\n#####\n\nname: fall\n>R....\n###...\n###..X\n######\n");
  run("import birds.level mine.level");
  const auto names = [&](const std::string& filter) {
    std::string text;
    for (const auto& record : records("query " + filter)) text += record["name"].get<std::string>() + ' ';
    return text;
  };
  EXPECT_EQ(names("--birds 2"), "two ");
  EXPECT_EQ(names("--birds ..1 --fruit 0 --sort name --limit 2"), "Mine drop ");
  EXPECT_EQ(names("--game snakebird --without-tag needs-fall"), "one two ");
  EXPECT_EQ(names("--portals 2"), "");
  folder.write("portals.level", "name: door\n>RO.O.X\n#######\n");
  run("import portals.level --db p.db");
  EXPECT_EQ(names("--portals 2 --db p.db"), "door ");
  EXPECT_EQ(names("--like drop --limit 1"), "fall ");
  EXPECT_THAT(run("stats --birds 1"), HasSubstr("(3 matching)"));
}

TEST_F(Curating, AnEditChangesOnlyThePlacesNamed) {
  generate(120);
  const Ids first = ids("pack --count 12 --length 4.. --curve climb --name p");
  const Records swapped = records("pack --from p --swap 3,8");
  EXPECT_TRUE(std::ranges::is_sorted(swapped, {}, [](const auto& record) { return record["difficulty"]; }));
  EXPECT_TRUE(std::ranges::all_of(swapped, [](const auto& record) { return record["length"] >= 4; }));
  Ids now = ids("pack --from p");
  EXPECT_THAT(changed_places(first, now), testing::ElementsAre(3, 8));
  const Ids again = ids("pack --from p --swap 3");
  EXPECT_THAT(again[2], Not(testing::AnyOf(first[2], now[2])));

  now = ids("pack --from p --put 5=mine.level --count 14");
  EXPECT_THAT(changed_places(again, now), testing::ElementsAre(5, 13, 14));
  EXPECT_EQ(records("pack --from p").at(4)["name"], "Mine");
  std::rotate(now.begin() + 1, now.begin() + 2, now.begin() + 6);
  EXPECT_EQ(ids("pack --from p --move 2=6"), now);
  now.erase(now.begin());
  EXPECT_EQ(ids("pack --from p --remove 1"), now);

  for (const std::string edit :
       {"--swap 14", "--count 3", "--put 1=Mine", "--move 1", "--swap 1 --put 2=none"})
    EXPECT_EQ(shell("levelsmith pack --from p " + edit).exit_code, 2) << edit;
  EXPECT_EQ(shell("levelsmith pack --from p --swap 1 --out no/p.json").exit_code, 3);
  run("mark --reject " + now[6]);
  EXPECT_THAT(changed_places(now, ids("pack --from p")), testing::ElementsAre(7));
}

TEST_F(Curating, AKillDuringAnEditLeavesTheOldPackOrTheNew) {
  generate(150);
  const Ids old_pack = ids("pack --count 20 --name p");
  const std::string edit = "pack --from p --swap 1,2,3,4,5,6,7,8 --put 9=mine.level --count 25 --db copy.db";
  ASSERT_EQ(shell("cp levels.db copy.db").exit_code, 0);
  const auto started = std::chrono::steady_clock::now();
  const Ids new_pack = ids(edit);
  const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - started;
  for (int tenth = 1; tenth <= 10; ++tenth) {
    static_cast<void>(
        shell(fmt::format("rm copy.db*; cp levels.db copy.db; timeout -s KILL {:.3f} levelsmith {}",
                          whole.count() * tenth / 10, edit)));
    EXPECT_THAT(ids("pack --from p --db copy.db"), testing::AnyOf(old_pack, new_pack));
  }
}

TEST_F(Curating, GivenLevelsKeepTheirOrderAndNeedNoDatabase) {
  folder.write("z.level", "name: Z\n>R..X\n#####\n");
  const Records pack = records("pack z.level mine.level");
  ASSERT_EQ(pack.size(), 2);
  EXPECT_EQ(pack[0]["name"], "Z");
  EXPECT_FALSE(std::filesystem::exists(folder.file("levels.db")));
  EXPECT_THAT(shell("printf 'S#G\\n' | levelsmith pack -").err, HasSubstr("unsolvable"));
  const auto saved = ids("pack z.level mine.level --name given");
  EXPECT_EQ(ids("pack --from given"), saved);
}

TEST_F(Curating, AGameFromARecipeSurvivesItsEditsAndIsTheSameFromItsLockAlone) {
  folder.write("first.level", "name: First\nS.G\n");
  std::string recipe = "title = \"Lasers\"\ngame = \"laser-maze\"\nsize = \"6x6\"\n";
  for (int world = 0; world < 4; ++world) {
    recipe += fmt::format("\n[[world]]\ntitle = \"Floor {}\"\ndifficulty = \"{}..{}\"\n", world + 1,
                          4 + 6 * world, 10 + 6 * world);
    if (world == 0) recipe += "pin = [\"1=first.level\"]\n";
  }
  folder.write("game.toml", recipe);
  const Ids first = ids("pack --recipe game.toml");
  ASSERT_EQ(std::set(first.begin(), first.end()).size(), 40);
  const Records built = records("pack --recipe game.toml");
  EXPECT_EQ(built.front()["name"], "First");
  EXPECT_EQ(built.back()["world"], "Floor 4");
  EXPECT_NEAR(built.back()["difficulty"], 28, 3);

  run(fmt::format("mark --reject {} {} {} {} {}", first[2], first[11], first[12], first[25], first[39]));
  run("pack --from game --swap 7,20 --put 30=mine.level");
  run("mark --name Renamed " + first[3]);
  const Ids second = ids("pack --recipe game.toml --swap 33");
  EXPECT_THAT(changed_places(first, second), testing::ElementsAre(3, 7, 12, 13, 20, 26, 30, 33, 40));

  const std::string build = " --out g.json --out g.html --out g.txt && cksum g.* game.lock";
  const std::string here = run("pack --recipe game.toml" + build);
  EXPECT_EQ(ids("pack --from game"), second);
  EXPECT_THAT(read_file(folder.file("g.json")), HasSubstr("Renamed"));
  EXPECT_EQ(
      shell("mkdir far && cp game.* first.level far && cd far && levelsmith pack --recipe game.toml" + build)
          .out,
      here);
  EXPECT_THAT(run("pack --recipe game.toml --format pdf | pdftotext - -"), HasSubstr("Floor 3"));

  // A colleague's change to the lock file meets an edit of the saved pack.
  run("pack --recipe far/game.toml --db far/levels.db --swap 15 && levelsmith pack --from game --swap 16");
  ASSERT_EQ(shell("cp far/game.lock . && echo 'count = 12' >> game.toml").exit_code, 0);
  EXPECT_THAT(changed_places(second, ids("pack --recipe game.toml")), testing::ElementsAre(15, 16, 41, 42));
}

TEST_F(Curating, ARecipesMistakesNameTheirLine) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[[world]]\ncout = 3\n", "r.toml:2: unknown option 'cout'; did you mean count?"},
           {"\n[[world]]\ncount = 2\npin = '3=mine.level'\n", "r.toml:2: the world has no place 3"},
           {"[[day]]\non = 'fry'\n", "r.toml:2: --on: expected one of mon,"},
           {"[[day]]\nband = 'easy'\n", "r.toml:1: a [[day]] needs its weekday"},
           {"[[day]]\non = 'fri'\n[[day]]\non = ['mon', 'Friday']\n", "r.toml:3: fri is named twice"},
           {"[[day]]\non = 'fri'\ncount = 2\n", "r.toml:1: a day has one level"},
           {"[[day]]\non = 'fri'\n[[world]]\n", "r.toml:3: a recipe has worlds or days"},
           {"[[day]]\non = 'fri'\n", "r.toml has no days yet"},
           {"[[level]]\n", "r.toml:1: a recipe's sections"}}) {
    folder.write("r.toml", text);
    EXPECT_THAT(shell("levelsmith pack --recipe r.toml").err, HasSubstr(cause));
  }
}

TEST_F(Curating, DailyLevelsRiseEachWeekAndStayWhenTheRangeGrows) {
  generate(70);
  const Records days = records("pack --daily 2027-01-04..2027-01-31");
  ASSERT_EQ(days.size(), 28);
  EXPECT_EQ(days.back()["date"], "2027-01-31");
  for (std::size_t day = 1; day < days.size(); ++day)
    EXPECT_EQ(days[day]["difficulty"] >= days[day - 1]["difficulty"], day % 7 != 0) << day;
  generate(30, 2);
  const Ids longer = ids("pack --daily 2026-12-30..2027-03-01");
  EXPECT_EQ(std::set(longer.begin(), longer.end()).size(), 62);
  for (std::size_t day = 0; day < days.size(); ++day) EXPECT_EQ(days[day]["id"], longer.at(day + 5));
  EXPECT_EQ(shell("levelsmith pack --daily 2027-01-01..2027-12-31").exit_code, 1);
  EXPECT_EQ(shell("levelsmith pack --daily 2027-02-29").exit_code, 2);
}

}  // namespace
}  // namespace levelsmith::test
