
#include "engine/core/error.hpp"
#include "formats/reading.hpp"
#include "formats/save/edited_file.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string rewritten(std::string_view text, std::size_t index, std::string_view level,
                      const std::string& name = "a.txt") {
  return EditedFile(name, std::string(text), shared_catalog())
      .with_level(index, read_entries(level).front().level);
}

/// With the first level changed as the workbench would, which keeps the solution of a board that is broken.
template <class Edit>
std::string edited(const std::string& name, const std::string& text, const Edit& edit) {
  Catalog catalog = built_in_games();
  const EditedFile file(name, text, catalog);
  Level level = file.levels().at(0).level;
  edit(level);
  return file.with_level(0, level);
}

auto putting(Cell cell, char tile) {
  return [=](Level& level) { level.board.at(cell) = tile; };
}

template <class Save>
void expect_refusal(const Save& save, const std::string& cause) {
  EXPECT_THAT(save, testing::ThrowsMessage<InputError>(HasSubstr(cause)));
}

const std::string store = "######\n#@ $.#\n######\n";

TEST(Rewriting, TouchesOnlyTheRowsAndKeysThatDiffer) {
  EXPECT_EQ(rewritten("; mine\nS.G\n\nname: B\n; why\npar: 2\nS.. ; top\n..G\n\n; end\n", 1,
                      "name: C\nauthor: D\nS#\n..\n.G"),
            "; mine\nS.G\n\nname: C\n; why\nauthor: D\nS# ; top\n..\n.G\n\n; end\n");
}

TEST(Rewriting, KeepsLineEndingsAndTheByteOrderMark) {
  EXPECT_EQ(rewritten("\xef\xbb\xbfS.G\r\n\r\nG.S\r\n", 0, "S..G"), "\xef\xbb\xbfS..G\r\n\r\nG.S\r\n");
}

TEST(Rewriting, KeepsAContestFileAndASokobanCollectionInTheirFormats) {
  EXPECT_EQ(rewritten("2\n1 3\nS.G\n1 2\nSG\n", 0, "S.\n.G"), "2\n2 2\nS.\n.G\n1 2\nSG\n");
  EXPECT_EQ(rewritten("#####\n#@$.#\n#####\nTitle: A\n", 0, "name: A\n######\n#@$ .#\n######"),
            "######\n#@$ .#\n######\nTitle: A\n");
}

TEST(Rewriting, AddsALevelAfterTheLast) {
  EXPECT_EQ(rewritten("", 0, "S.G"), "game: laser-maze\nS.G\n");
  EXPECT_EQ(rewritten("SG", 1, "S.G"), "SG\n\ngame: laser-maze\nS.G\n");
}

TEST(Rewriting, NamesTheGameOfABoardThatIsUnfinished) {
  EXPECT_EQ(rewritten("S#G\n#.#\n", 0, "game: laser-maze\n.#G\n#.#"), "game: laser-maze\n.#G\n#.#\n");
}

TEST(Rewriting, LeavesALevelThatCannotBeRead) {
  EXPECT_THROW(rewritten("game: laser-maze\nS.G\n.!.\n", 0, "S.G"), InputError);
}

TEST(Rewriting, ASaveWithoutAnEditChangesNoByte) {
  for (const auto& file : std::filesystem::directory_iterator(source_path("tests/fixtures/editable"))) {
    const std::string text = read_file(file.path());
    EXPECT_EQ(edited(file.path(), text, [](Level& /*level*/) {}), text);
  }
}

TEST(Rewriting, AKeyKeepsItsComment) {
  const std::string text = "par: 3 ; checked\nsolution: rr // by hand\nS.G\n";
  EXPECT_EQ(rewritten(text, 0, "par: 12\nsolution: rlrr\nS.G"),
            "par: 12 ; checked\nsolution: rlrr // by hand\nS.G\n");
  const std::string cleared = rewritten(text, 0, "S.G");
  EXPECT_EQ(cleared, "par: ; checked\nsolution: // by hand\nS.G\n");
  EXPECT_EQ(rewritten(cleared, 0, text), text);
}

TEST(Rewriting, ALinkKeepsTheWordsAroundIt) {
  const std::string text = "Bridge " + bridge_link + "#replay=nmGTi8PB&*0r (by Ann)\n";
  EXPECT_EQ(edited("a.md", text, putting({0, 0}, '#')), replaced(text, "*704", "1*604"));
  EXPECT_EQ(edited("a.md", text, [](Level& level) { level.name = "Gap"; }), replaced(text, "Bridge", "Gap"));
  expect_refusal([&] { edited("a.md", text, putting({0, 0}, '~')); }, "has no water");
  const std::string anhinga = "See https://movingai.com/snakebird/play.html#6b5EbbGadaianasKFamSahL!\n";
  EXPECT_EQ(edited("a.md", anhinga, putting({0, 0}, '|')), replaced(anhinga, "KF", "KaaF"));
}

TEST(Rewriting, ASolutionOutlastsABoardThatIsBroken) {
  for (const auto& [name, text] :
       {std::pair("a.level", "solution: rR\n" + store), {"a.xsb", store + "\nSolution\nrR\n"}}) {
    const std::string boxless = edited(name, text, putting({1, 3}, ' '));
    EXPECT_EQ(boxless, replaced(text, "$", " "));
    EXPECT_EQ(edited(name, boxless, putting({1, 3}, '$')), text);
  }
}

TEST(Rewriting, ACollectionGetsTheKeysThatOtherProgramsRead) {
  const std::string level = "name: A\nnotes: Easy\npar: 2\nsolution: rR\n" + store;
  const std::string keys = "\nTitle: A\nComment:\nEasy\nComment-End:\nPar: 2\n\nSolution\nrR\n";
  EXPECT_EQ(rewritten(store, 0, level, "a.xsb"), store + keys);
  EXPECT_EQ(rewritten("", 0, level, "a.sok"), store + keys);
  EXPECT_EQ(rewritten("Author: Ann\n\n" + store, 1, level), "Author: Ann\n\n" + store + '\n' + store + keys);
  EXPECT_EQ(rewritten(store, 0, level, "a.level"), level);
  EXPECT_EQ(rewritten("game: sokoban\n" + store + "; later\n", 0, level),
            "game: sokoban\n" + level + "; later\n");
  EXPECT_EQ(rewritten(store + "Title: A\n\nSolution\nrR\n", 0, "name: B\n" + store), store + "Title: B\n\n");
  EXPECT_EQ(edited("a.xsb", store, [](Level& drawn) { drawn.board.tiles = "#######   .#######"; }),
            "######\n#   .#\n######\n");
  expect_refusal([] { rewritten(store, 1, "S.G", "a.xsb"); }, "only the tiles of Sokoban");
}

TEST(Rewriting, RowsKeepTheirSpelling) {
  EXPECT_EQ(edited("a.xsb", "6#|#@-$.#|6#\n", putting({1, 2}, '#')), "6#|#@#$.#|6#\n");
  EXPECT_EQ(edited("a.xsb", "######\n#p-b.#\n######\n", putting({0, 0}, ' ')), "-#####\n#p-b.#\n######\n");
  EXPECT_EQ(edited("a.csv", "S,.,G,,\n.,.,.,,\n", putting({1, 1}, '#')), "S,.,G,,\n.,#,.,,\n");
  EXPECT_EQ(rewritten("S;.;G\n", 1, "S#G\n...", "a.csv"), "S;.;G\n\ngame: laser-maze\nS;#;G\n.;.;.\n");
  EXPECT_EQ(edited("a.txt", "Max: 9\nLevel: Two\n>R F E\nwwwwww\n", putting({2, 6}, '|')),
            "Max: 9\nLevel: Two\n>R F E\nww%www\n");
}

TEST(Rewriting, AnEditLeavesTheTextAroundABoardToItsOwners) {
  const std::string plays = store + "\nAnn 2/1\nrR\n\n" + store;
  EXPECT_THAT(edited("a.sok", plays, putting({1, 2}, '#')),
              testing::EndsWith("\nSolution Ann 2/1\nrr\n\n" + store));
  EXPECT_EQ(rewritten(plays, 0, store), store + "\n\n" + store);
  EXPECT_EQ(rewritten("Title: A\n" + store, 0, "name: A\n------\n" + store), "Title: A\n______\n" + store);
}

TEST(Rewriting, AFormatWithoutKeysGetsNone) {
  expect_refusal([] { rewritten("1\n1 3\nS.G\n", 0, "name: A\nS.G"); },
                 "a contest file has no place for the level's name");
  expect_refusal([] { edited("a.txt", "Level: Two\n>R F E\nwwwwww\n", [](Level& level) { level.par = 4; }); },
                 "no place for the level's par");
}

TEST(Rewriting, ARecordKeepsItsOtherFieldsAndItsIdFollowsTheBoard) {
  const auto record_of = [](const std::string& board) {
    return run_levelsmith({"solve", "--format", "jsonl"}, {.input = "name: A\n" + board}).out;
  };
  EXPECT_EQ(rewritten(record_of("S.G\n..."), 0, "name: A\nsolution: rr\n...\nG.S"),
            replaced(record_of("...\nG.S"), R"("ll")", R"("rr")"));
  EXPECT_EQ(rewritten("name,board,x\nA,S.G,1\nB,SG,2\n", 0, "name: A\npar: 2\nS.G"),
            "name,board,x,par\nA,S.G,1,2\nB,SG,2\n");
}

TEST(Rewriting, ANewFileGetsTheFormatOfItsName) {
  for (const auto& [name, start] :
       {std::pair("a.slc", "<?xml"), {"a.jsonl", "{"}, {"a.csv", "game,name,board"}, {"a.XSB", "#"}}) {
    const std::string text = rewritten("", 0, "name: A\n" + store, name);
    EXPECT_THAT(text, testing::StartsWith(start));
    EXPECT_EQ(level_text(parse_level(text)), "game: sokoban\nname: A\n" + store);
  }
}

TEST(Rewriting, AnObjectOfAMapIsMovedWithItsProperties) {
  const std::string file = source_path("tests/fixtures/faults/template.tmx");
  const std::string text = read_file(file);
  EXPECT_EQ(
      edited(file, text, [](Level& level) { std::swap(level.board.at({2, 3}), level.board.at({2, 2})); }),
      replaced(text, R"(x="192")", R"(x="128")"));
  const std::string hidden = read_file(source_path("tests/fixtures/faults/hidden.tmx"));
  expect_refusal([&] { rewritten(hidden, 0, "####\n#@$.\n####"); },
                 "would cut tiles off the layer 'old idea'");
}

TEST(Rewriting, SavedMapsSurviveTiled) {
  if (run_shell("command -v tiled").exit_code != 0) GTEST_SKIP() << "no Tiled";
  const TempFolder folder;
  std::filesystem::copy(source_path("tests/fixtures/faults"), folder.path() / "faults");
  for (const auto& [name, level] :
       {std::pair<std::string, std::string>(
            "map.tmx",
            "game: sokoban\nname: <é>\nnotes: a\nnotes: b\npar: 3\n#######\n#  $. #\n#+$ * #\n#######\n"),
        {"map.tmj", "game: snakebird-classic\nname: New\n..v.....\n..G.....\n>R.@00.X\n########\n"}}) {
    folder.write("maps/" + name,
                 rewritten(read_file(source_path("tests/fixtures/editable/" + name)), 0, level));
    const ProgramResult result =
        run_shell("export QT_QPA_PLATFORM=offscreen HOME=$PWD; tiled --export-map tmx maps/" + name +
                      " again.tmx && levelsmith convert again.tmx --to level && cat again.tmx >&2",
                  {.folder = folder.path()});
    EXPECT_EQ(result.out, level) << result.err;
    EXPECT_THAT(result.err, AllOf(HasSubstr("KEEP-2"), HasSubstr("KEEP-3")));
  }
}

TEST(Rewriting, PlayKeepsASolutionThatIsShorter) {
  const ProgramResult result = run_shell(
      "printf 'solution: rr\\nS.G\\n\\nsolution: rlrr ; slow\\nS.G\\n' >a.level; printf 'dadd\\ndd' | "
      "levelsmith play a.level --save >&2; cat a.level");
  EXPECT_EQ(result.out, "solution: rr\nS.G\n\nsolution: rr ; slow\nS.G\n");
}

TEST(Rewriting, TweakAppliesItsEditToAMap) {
  const ProgramResult result = run_shell(
      "echo 'S.#G' | levelsmith convert --to tiled --out . && levelsmith tweak *.tmj --goal solvable --tiles "
      ". --apply 1 >&2 && "
      "head -c 14 *.tmj && levelsmith convert *.tmj --to level");
  EXPECT_EQ(result.out, "{\"type\":\"map\",game: laser-maze\nS..G\n") << result.err;
}

}  // namespace
}  // namespace levelsmith::test
