// What a saved pack keeps, and where its recipe or its lock file may overrule it.
#include <filesystem>

#include "pack/designer.hpp"

namespace levelsmith::test {
namespace {

class Rebuilding : public DesignerTest {
 protected:
  /// It must leave the pack and its lock file as they are.
  void expect_refusal(const std::string& arguments, const std::string& cause) const {
    const std::string state = "pack --from game && cat game.lock";
    const std::string before = run(state);
    const ProgramResult result = shell("levelsmith pack " + arguments);
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_THAT(result.err, testing::HasSubstr(cause));
    EXPECT_EQ(run(state), before);
  }

  [[nodiscard]] std::string identity(const std::string& arguments) const {
    return run("pack --format html " + arguments + R"( | grep -o '"identity":"[^"]*"')");
  }

  static std::string worlds_of(const Shipment& places) {
    std::string text;
    for (const Shipped& place : places) text += place.world;
    return text;
  }

  const std::string mine = folder.write("mine.level", "name: Mine\nnotes: secret\nS..#..\n.#...G\n");
};

TEST_F(Rebuilding, TheRecipesChangesTouchNothingElse) {
  rebuild();
  Shipment places = pack("--from game --remove 1");
  write_recipe("title = 'b'\ncount = 4");
  const Shipment grown = rebuild();
  ASSERT_EQ(worlds_of(grown), "AAbbbbCCC");
  for (std::size_t i = 0; i < places.size(); ++i) EXPECT_EQ(grown[i < 5 ? i : i + 1].id, places[i].id);
  folder.write("game.toml",
               "game = 'laser-maze'\ncount = 3\n[[world]]\ntitle = 'C'\n[[world]]\ntitle = 'N'\n"
               "count = 1\n[[world]]\ntitle = 'A'\n[[world]]\ntitle = 'b'\ncount = 2\n");
  places = rebuild();
  ASSERT_EQ(worlds_of(places), "CCCNAAbb");
  EXPECT_EQ(Shipment(places.begin() + 4, places.end()), Shipment(grown.begin(), grown.begin() + 4));
}

TEST_F(Rebuilding, ARecipeThatGoesAgainstAnEditChangesNothingUnlessToldTo) {
  rebuild();
  const Shipment edited = pack("--from game --put 6=mine.level");
  folder.write("pin.level", "S.G\n");
  for (const char* change : {"count = 2", "pin = '3=pin.level'"}) {
    write_recipe(change);
    expect_refusal("--recipe game.toml", "would drop level " + edited[5].id);
  }
  write_recipe("length = '9..'");
  EXPECT_EQ(rebuild()[5], edited[5]);
  write_recipe("count = 2");
  EXPECT_EQ(worlds_of(pack("--recipe game.toml --replace")), "AAABBCCC");
}

TEST_F(Rebuilding, AnEditThatGoesAgainstAPinIsRefused) {
  write_recipe("pin = '1=mine.level'");
  rebuild();
  for (const char* edit : {"--swap 4", "--remove 4", "--move 5=4", "--move 1=9"})
    expect_refusal(std::string("--from game ") + edit, "pins mine.level at place 1 of 'B'");
  const Shipment edited = pack("--from game --move 5=6");
  EXPECT_EQ(rebuild(), edited);
  expect_refusal("--recipe game.toml --out mine.level", "would overwrite");
  expect_refusal("--recipe game.toml --out game.lock --format json", "would overwrite");
  expect_refusal("--from game --put 2=mine.level --out mine.level", "would overwrite");
}

TEST_F(Rebuilding, AnExportSparesTheFilesThatThePackWasBuiltFrom) {
  write_recipe("pin = '1=mine.level'");
  rebuild();
  for (const char* file : {"game.toml", "game.lock", "mine.level"})
    expect_refusal(std::string("--from game --format json --out ") + file, "would overwrite");
}

TEST_F(Rebuilding, WordsThatAPinnedFileLosesAreGoneButMarksStay) {
  write_recipe("intro = 'Deeper in'\npin = '1=mine.level'");
  folder.write("mine.level", "name: Mine\ntext: Mind the gap\nS..#..\n.#...G\n");
  const std::string id = rebuild()[3].id;
  const auto booklet = [&] { return run("pack --recipe game.toml --format pdf | pdftotext - -"); };
  EXPECT_THAT(booklet(), testing::HasSubstr("Deeper in Mind the gap"));
  run("mark " + id + " --name Marked");
  folder.write("mine.level", "S..#..\n.#...G\n");
  for (int build = 0; build < 2; ++build) {
    EXPECT_THAT(booklet(),
                testing::AllOf(testing::HasSubstr("Marked"), testing::Not(testing::HasSubstr("the gap"))));
  }
}

TEST_F(Rebuilding, NewerNamesAndNotesOutliveOlderFiles) {
  write_recipe("pin = '1=mine.level'");
  const Shipment places = rebuild();
  folder.write("mine.level", "name: Mine\nnotes: second\nS..#..\n.#...G\n");
  run("mark " + places[0].id + " --note old");
  rebuild();
  EXPECT_THAT(run("mark " + places[3].id), testing::HasSubstr("second"));
  for (const int place : {0, 3}) run("mark " + places[place].id + " --note newer");
  EXPECT_EQ(shell("mkdir b && cp game.* mine.level b && levelsmith pack --recipe b/game.toml").exit_code, 0);
  rebuild();
  for (const int place : {0, 3})
    EXPECT_THAT(run("mark " + places[place].id), testing::HasSubstr("newer")) << place;
}

TEST_F(Rebuilding, ASwapOrAMoveIsAnEditThatTheRecipeMayNotDrop) {
  rebuild();
  write_recipe("count = 2");
  for (const char* edit : {"--swap 6", "--move 4=6"}) {
    const Shipment edited = pack(std::string("--from game ") + edit);
    expect_refusal("--recipe game.toml", "would drop level " + edited[5].id);
  }
}

TEST_F(Rebuilding, AWorldIsRenamedWhileAnEarlierOneGoes) {
  rebuild();
  const Shipment edited = pack("--from game --swap 8 --move 7=9");
  folder.write("game.toml",
               "game = 'laser-maze'\ncount = 3\n[[world]]\ntitle = 'B'\n[[world]]\ntitle = 'S'\n");
  const Shipment places = rebuild();
  ASSERT_EQ(worlds_of(places), "BBBSSS");
  for (std::size_t i = 0; i < places.size(); ++i) EXPECT_EQ(places[i].id, edited[i + 3].id);
}

TEST_F(Rebuilding, TheLockKnowsWhatWasRemoved) {
  const std::string removed = rebuild()[5].id;
  run("merge levels.db --db other.db && levelsmith pack --delete game --db other.db");
  pack("--recipe game.toml --remove 6");
  pack("--recipe game.toml --db other.db");
  write_recipe("count = 140");
  EXPECT_THAT(shell("levelsmith pack --recipe game.toml --db other.db --time 1s --format jsonl").out,
              testing::AllOf(testing::HasSubstr("\"world\""), testing::Not(testing::HasSubstr(removed))));
}

TEST_F(Rebuilding, ALockThatChangedTheSamePlaceIsRefusedUnlessToldToWin) {
  rebuild();
  Shipment expected = colleague("--put 2=mine.level");
  expected[7] = pack("--from game --swap 2,8")[7];
  folder.write("game.lock", read_file(folder.file("far/game.lock")));
  expect_refusal("--recipe game.toml", "gave way to both");
  EXPECT_EQ(pack("--recipe game.toml --replace"), expected);
}

TEST_F(Rebuilding, ASwapAndARemovalSurviveAColleaguesLock) {
  rebuild();
  const Shipment theirs = colleague("--put 8=mine.level");
  Shipment expected = pack("--from game --swap 2 --remove 3");
  expected[6] = theirs[7];
  folder.write("game.lock", read_file(folder.file("far/game.lock")));
  EXPECT_EQ(rebuild(), expected);
}

TEST_F(Rebuilding, AColleagueMayReplaceWhatTheLastBuildAdded) {
  rebuild();
  pack("--from game --count 10");
  rebuild();
  const Shipment theirs = colleague("--put 10=mine.level");
  folder.write("game.lock", read_file(folder.file("far/game.lock")));
  EXPECT_EQ(rebuild(), theirs);
}

TEST_F(Rebuilding, AnEarlierLockTakesTheGameBackAndADeletedOneStartsItAnew) {
  const Shipment first = rebuild();
  const std::string lock = read_file(folder.file("game.lock"));
  const Shipment edited = pack("--recipe game.toml --swap 2 --remove 9");
  folder.write("game.lock", lock);
  EXPECT_EQ(rebuild(), edited);
  folder.write("game.lock", lock);
  EXPECT_EQ(pack("--recipe game.toml --replace"), first);
  for (const char* place : {"2", "3"}) pack(std::string("--recipe game.toml --swap ") + place);
  folder.write("game.lock", lock);
  EXPECT_EQ(rebuild(), first);
  pack("--from game --remove 9");
  EXPECT_EQ(shell("rm game.lock; levelsmith pack --recipe game.toml").exit_code, 2);
  EXPECT_EQ(pack("--recipe game.toml --replace").size(), 9);
}

TEST_F(Rebuilding, RecipesOfOneFileNameAreTwoPacksAndAMovedOneStaysOne) {
  write_recipe("", "a/game.toml");
  write_recipe("seed = 2", "b/game.toml");
  pack("--recipe a/game.toml");
  const Shipment swapped = pack("--from game --swap 2");
  const Shipment other = pack("--recipe b/game.toml");
  EXPECT_EQ(pack("--from game-2"), other);
  EXPECT_NE(identity("--from game"), identity("--from game-2"));
  EXPECT_EQ(shell("levelsmith pack --recipe b/game.toml --name game").exit_code, 2);
  std::filesystem::rename(folder.file("a"), folder.file("c"));
  EXPECT_EQ(pack("--recipe c/game.toml"), swapped);
  EXPECT_THAT(run("pack --list"),
              testing::ContainsRegex("\ngame +9 .* --recipe c/game.toml\ngame-2 .*b/game.toml\n$"));
}

TEST_F(Rebuilding, APackShipsTheBoardThatItWasGiven) {
  folder.write("a.level", "name: A\n######\n#@ $.#\n######\n");
  folder.write("b.level", "name: B\n######\n#.$ @#\n######\n");
  run("import a.level");
  const std::string given = run("pack b.level --name p --format level");
  EXPECT_THAT(given, testing::HasSubstr("#.$ @#"));
  EXPECT_EQ(run("pack --from p --format level"), given);
  run("pack mine.level --name q && levelsmith pack --from q --put 1=b.level && levelsmith merge levels.db "
      "--db m.db");
  EXPECT_EQ(run("pack --from q --db m.db --format level"), given);
  run("mark A --name C");
  EXPECT_THAT(run("pack --from p --format level"), testing::HasSubstr("name: C"));
}

TEST_F(Rebuilding, NoFormatHoldsNotesOrPaths) {
  folder.write("box.level", "notes: secret\n#####\n#@$.#\n#####\n");
  for (const char* format :
       {"table", "html", "json", "jsonl", "csv", "level", "xsb", "slc", "pdf | pdftotext - -"}) {
    EXPECT_THAT(run(fmt::format("pack {} --format {}", folder.file("box.level"), format)),
                testing::Not(testing::ContainsRegex("secret|box\\.level")))
        << format;
  }
}

TEST_F(Rebuilding, ARemovedDaysLevelStaysOutAndTheOthersKeepTheirDates) {
  const std::string week = "--daily 2027-01-04..2027-01-10";
  Shipment days = pack(week);
  const Shipped removed = days[2];
  days.erase(days.begin() + 2);
  EXPECT_EQ(pack("--from daily --remove 3"), days);
  Shipment again = pack(week);
  EXPECT_NE(again.at(2), removed);
  again.erase(again.begin() + 2);
  EXPECT_EQ(again, days);
}

TEST_F(Rebuilding, AWinThatIsNotProvedShortestComesFromTheLock) {
  const std::string wall = std::string(16, '#') + '\n';
  const std::string air = "#              #\n";
  const std::string boxes = "# $ $ $ $ $ $  #\n";
  const std::string goals = "# . . . . . .  #\n";
  folder.write("big.xsb",
               wall + "#@             #\n" + boxes + air + goals + air + boxes + air + goals + wall);
  run("import big.xsb --max-states 2000");
  folder.write("game.toml", "game = 'sokoban'\ncount = 1\ncurve = 'climb'\n");
  const Records built = records("pack --recipe game.toml");
  EXPECT_EQ(built.at(0)["status"], "solvable");
  EXPECT_THAT(file("game.lock"), testing::HasSubstr(built[0]["solution"].get<std::string>()));
  EXPECT_EQ(records("pack --recipe game.toml --db empty.db"), built);
}

TEST_F(Rebuilding, APackIsRenamedAndDeletedAndKeepsItsIdentity) {
  const Shipment first = pack("--count 3 --name one");
  pack("--count 3 --name two --exclude one");
  const std::string before = identity("--from one");
  EXPECT_EQ(shell("levelsmith pack --from one --rename two").exit_code, 2);
  run("pack --from one --rename uno");
  EXPECT_EQ(pack("--from uno"), first);
  EXPECT_THAT(run("pack --list"), testing::HasSubstr("--exclude uno"));
  EXPECT_EQ(identity("--from uno --swap 1 --title Uno"), before);
  EXPECT_EQ(identity("--count 5 --name uno --replace"), before);
  EXPECT_NE(identity("--from uno --name one"), before);
  run("pack --delete uno");
  EXPECT_EQ(shell("levelsmith pack --from uno").exit_code, 2);
  EXPECT_EQ(pack("--from two --swap 1").size(), 3);
}

}  // namespace
}  // namespace levelsmith::test
