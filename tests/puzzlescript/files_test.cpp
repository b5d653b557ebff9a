#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/game/notation.hpp"
#include "formats/read/draft.hpp"
#include "formats/save/change.hpp"
#include "games/puzzlescript/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"
#include "puzzlescript/small_games.hpp"

namespace levelsmith::puzzlescript {
namespace {

using testing::HasSubstr;

class PuzzleScriptFiles : public testing::Test {
 protected:
  /// Empty unless the text is taken for a game.
  std::vector<Entry> read(const std::string& text) {
    Input input{LineReader(bytes_of(text)), Syntax(catalogs_.emplace_back(std::array{&sokoban::game()})),
                "my.txt", nullptr, true};
    std::vector<Entry> entries;
    if (!opens_script(input)) return entries;
    const EntrySource source = read_script(input, catalogs_.back());
    while (auto entry = source()) entries.push_back(std::move(*entry));
    return entries;
  }

  static Level redrawn(Level level, BoardText text) {
    Flaws flaws;
    level.board = level.game->notation().read(std::move(text), flaws);
    return level;
  }

  std::string saved(const std::string& text, std::size_t index, BoardText board) {
    const Entry entry = read(text).at(index);
    TextEdit edit(text);
    entry.layout->format->rewrite(entry, {redrawn(entry.level, std::move(board)), true}, edit);
    return edit.result();
  }

  static std::string with_levels(std::string_view levels) { return SmallGame{push_rule, levels}.text(); }

 private:
  std::list<Catalog> catalogs_;
};

TEST_F(PuzzleScriptFiles, LevelsComeWithTheirLines) {
  const std::vector<Entry> entries = read(with_levels("message Hi/pc.//  ct"));
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_TRUE(entries[0].playable);
  EXPECT_EQ(entries[0].level.source, "my.txt:58");
  ASSERT_EQ(entries[1].diagnostics.size(), 1U);
  EXPECT_EQ(entries[1].diagnostics[0].line, 60);
  EXPECT_EQ(entries[1].diagnostics[0].column, 3);
  EXPECT_TRUE(read("notes: objects\n#####\n#@$.#\n#####\n").empty());
}

TEST_F(PuzzleScriptFiles, AMistakeIsAFaultOfTheFile) {
  const std::vector<Entry> entries = read(SmallGame{"[ Playr ] -> [ ]"}.text());
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_TRUE(entries[0].is_file_fault);
  EXPECT_EQ(entries[0].diagnostics.at(0).line, SmallGame::first_rule_line);
  EXPECT_EQ(read(with_levels("")).at(0).diagnostics.at(0).code, "no-level");
}

TEST_F(PuzzleScriptFiles, ASaveChangesOneLevelsCellsAndNothingElse) {
  const std::string text = with_levels("p.// PC. (first)/ ..T (second/goes on)//p#");
  EXPECT_EQ(saved(text, 1, {{2, 3}, "pc.b.t"}), with_levels("p.// PC. (first)/ b.T (second/goes on)//p#"));
  EXPECT_EQ(saved(text, 1, {{3, 2}, "pc..t#"}), with_levels("p.// PC (first)/ ../ t# (second/goes on)//p#"));
  EXPECT_EQ(saved(text, 1, {{1, 3}, "pc."}), with_levels("p.// PC. (first)/  (second/goes on)//p#"));
}

TEST_F(PuzzleScriptFiles, WhatTheFileCannotHoldIsRefused) {
  const std::string text = with_levels("p.");
  EXPECT_THAT(
      [&] { saved(text, 0, {{1, 2}, "p.", {{"objects", "1,2 ball target"}}}); },
      testing::ThrowsMessage<InputError>(HasSubstr("no character for Background and Target and Ball")));
  const std::string page = "<html><script>const sourceCode=" + nlohmann::json(text).dump() + "</script>";
  EXPECT_THAT([&] { saved(page, 0, {{1, 2}, ".p"}); },
              testing::ThrowsMessage<InputError>(HasSubstr("only read")));
}

TEST_F(PuzzleScriptFiles, AGameIsWrittenWithOtherLevels) {
  const std::vector<Entry> entries = read(with_levels("p.//message Push/pc."));
  const Level& second = entries.at(1).level;
  const FileFormat& format = *second.game->formats().front();
  EXPECT_EQ(format.opening({}) + format.write(second, 0) + format.write(redrawn(second, {{1, 2}, "+@"}), 1),
            with_levels("message Push//pc.//+@/"));
}

}  // namespace
}  // namespace levelsmith::puzzlescript
