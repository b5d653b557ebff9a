#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/game/notation.hpp"
#include "formats/save/edited_file.hpp"
#include "formats/write/level_file.hpp"
#include "games/puzzlescript/formats/formats.hpp"
#include "games/registry.hpp"
#include "puzzlescript/small_games.hpp"
#include "support/program.hpp"

namespace levelsmith::puzzlescript {
namespace {

using testing::HasSubstr;

class PuzzleScriptFiles : public testing::Test {
 protected:
  std::vector<Entry> read(const std::string& text) { return read_entries(text, catalog); }

  static Level redrawn(Level level, BoardText text) {
    Flaws flaws;
    level.board = level.game->notation().read(std::move(text), flaws);
    return level;
  }

  std::string saved(const std::string& text, std::size_t index, BoardText board) {
    const EditedFile file("my.txt", text, catalog);
    return file.with_level(
        index, redrawn(file.levels().at(std::min(index, file.levels().size() - 1)).level, std::move(board)));
  }

  static std::string with_levels(std::string_view levels) {
    return SmallGame{push_rule, levels, "all Target on Crate"}.text();
  }
  static std::string as_page(const std::string& text) {
    return "<html><script>const sourceCode=" + nlohmann::json(text).dump() + "</script>";
  }

  [[nodiscard]] test::ProgramResult shell(const std::string& script) const {
    return test::run_shell(script, {.folder = folder.path()});
  }

  Catalog catalog = built_in_games();
  test::TempFolder folder;
};

TEST_F(PuzzleScriptFiles, LevelsComeWithTheirLines) {
  const std::vector<Entry> entries = read(with_levels("message Hi/pct//  ct"));
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_TRUE(entries[0].playable);
  EXPECT_EQ(entries[0].level.source, "<text>:58");
  ASSERT_EQ(entries[1].diagnostics.size(), 1U);
  EXPECT_EQ(entries[1].diagnostics[0].line, 60);
  EXPECT_EQ(entries[1].diagnostics[0].column, 3);
  EXPECT_EQ(read("notes: objects\n#####\n#@$.#\n#####\n").at(0).level.game->name(), "sokoban");
}

TEST_F(PuzzleScriptFiles, AMistakeIsAFaultOfTheFile) {
  const std::vector<Entry> entries = read(SmallGame{"[ Playr ] -> [ ]"}.text());
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_TRUE(entries[0].is_file_fault);
  EXPECT_EQ(entries[0].diagnostics.at(0).line, SmallGame::first_rule_line);
  EXPECT_EQ(read(with_levels("")).at(0).diagnostics.at(0).code, "no-level");
}

TEST_F(PuzzleScriptFiles, AFolderGivesItsGamesButNotTheirPages) {
  folder.write("in/a.txt", with_levels("pct"));
  folder.write("in/a.html", as_page(with_levels("pct")));
  folder.write("in/b.level", "S..G\n");
  EXPECT_EQ(shell("levelsmith solve in").out, "in/a.txt:57: 1 move: r\nin/b.level:1: 3 moves: rrr\n");
  EXPECT_THAT(shell("levelsmith solve in/a.html").out, HasSubstr("1 move"));
}

TEST_F(PuzzleScriptFiles, ASaveChangesOneLevelsCellsAndNothingElse) {
  const std::string text = with_levels("p.// PC. (first)/ ..T (second/goes on)//p#");
  EXPECT_EQ(saved(text, 1, {{2, 3}, "pc.b.t"}), with_levels("p.// PC. (first)/ b.T (second/goes on)//p#"));
  EXPECT_EQ(saved(text, 1, {{3, 2}, "pc..t#"}), with_levels("p.// PC (first)/ ../ t# (second/goes on)//p#"));
  EXPECT_EQ(saved(text, 1, {{1, 3}, "pc."}), with_levels("p.// PC. (first)/  (second/goes on)//p#"));
  EXPECT_EQ(saved(with_levels("p.//message Bye"), 1, {{1, 3}, "pct"}), with_levels("p.//pct//message Bye"));
}

TEST_F(PuzzleScriptFiles, ACellWithoutACharacterGetsOne) {
  std::string expected = with_levels("pa");
  expected.insert(expected.find("SOUNDS"), "a = Target and Ball\n");
  EXPECT_EQ(saved(with_levels("p."), 0, {{1, 2}, "p.", {{"objects", "1,2 ball target"}}}), expected);
  EXPECT_THAT([&] { saved(as_page(with_levels("p.")), 0, {{1, 2}, ".p"}); },
              testing::ThrowsMessage<InputError>(HasSubstr("only read")));
}

TEST_F(PuzzleScriptFiles, KeysStandInComments) {
  folder.write("my.txt", with_levels("pct//(mine)/p.ct"));
  EXPECT_EQ(shell("levelsmith play my.txt --level 2 --moves urr --save >&2; cat my.txt").out,
            with_levels("pct//(mine)/(levelsmith solution: rr)/p.ct"));
  EXPECT_EQ(shell("levelsmith convert my.txt --to puzzlescript --no-solution").out,
            with_levels("pct//(mine)/p.ct"));
}

TEST_F(PuzzleScriptFiles, AGameIsWrittenWithOtherLevels) {
  const std::string text = with_levels("p.  (one)//message Push/pc.//message Bye");
  const std::vector<Entry> entries = read(text);
  const Level& second = entries.at(1).level;
  EXPECT_EQ(source_format().write_all(std::vector{entries[0].level, second}, {}), text);
  EXPECT_EQ(source_format().write_all(std::vector{second, redrawn(second, {{1, 2}, "+@"})}, {}),
            with_levels("message Push//pc.//+@//message Bye"));
}

TEST_F(PuzzleScriptFiles, BoardsAreTypedInTheLegendAndSurviveOtherFormats) {
  std::string text = with_levels("pct");
  text.insert(text.find("SOUNDS"), "; = Wall\n, = Background\n1 = Ball\né = Crate and Glow\n");
  const Game* game = read(text).at(0).level.game;
  const std::vector<Entry> typed =
      read_entries("First level\n;;;;\n,P,É\n1111 ; some words\n\nobjects: 1,1 hero; 1,2 ball target\np.\n",
                   catalog, game);
  ASSERT_EQ(typed.size(), 2U);
  EXPECT_EQ(typed[0].level.name, "First level");
  EXPECT_EQ(typed[0].level.board.size, (Size{3, 4}));
  EXPECT_EQ(typed[0].level.board.pieces.size(), 11U);
  EXPECT_EQ(typed[1].level.board.pieces.size(), 3U);
  for (const Entry& entry : typed)
    EXPECT_TRUE(only_level(read(level_text(entry.level))).board == entry.level.board);
}

TEST_F(PuzzleScriptFiles, ASlashMayBeATileOfATable) {
  std::string text = with_levels("pct");
  text.insert(text.find("SOUNDS"), "/ = Wall\n");
  const Game* game = read(text).at(0).level.game;
  EXPECT_EQ(only_level(read_entries("name,rows,cols,board\nA,2,3,/p//ct/\n", catalog, game)).board.size,
            (Size{2, 3}));
}

TEST_F(PuzzleScriptFiles, AMapKeepsABackgroundThatHasOthersInItsLayer) {
  std::string text = with_levels("m.pct");
  text.replace(text.find("Background\nTarget\nMark"), std::string_view("Background\nTarget\nMark").size(),
               "Background, Mark\nTarget");
  folder.write("my.txt", text);
  const std::string level = shell("levelsmith convert my.txt --to level").out;
  EXPECT_THAT(level, HasSubstr("\nm.pct\n"));
  EXPECT_EQ(shell("levelsmith convert my.txt --to tiled --no-solution --out maps && levelsmith convert "
                  "my.txt maps --to level")
                .out,
            level + '\n' + level);
}

TEST_F(PuzzleScriptFiles, GivenMovesShowEveryObject) {
  folder.write("my.txt", with_levels("pct"));
  const auto reached = nlohmann::json::parse(shell("levelsmith play my.txt --moves lxr --format jsonl").out);
  EXPECT_EQ(reached["outcome"], "won");
  EXPECT_EQ(reached["moves"], 1);
  EXPECT_EQ(reached["objects"].dump(),
            R"([[["background"],["background","hero"],["background","crate","target"]]])");
}

}  // namespace
}  // namespace levelsmith::puzzlescript
