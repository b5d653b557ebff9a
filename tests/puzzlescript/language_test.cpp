#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "games/puzzlescript/plain/interpreter.hpp"
#include "puzzlescript/small_games.hpp"

namespace levelsmith::puzzlescript {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string with_replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

std::string repeated_text(std::string_view text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

Mistake refusal_of(const std::string& text) {
  try {
    const Rulebook rules(compile(text));
  } catch (const ScriptError& error) {
    return error.mistake;
  }
  return {-1, "accepted"};
}

TEST(PuzzleScriptLanguage, AMistakeInARuleGetsItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[ Playr ] -> [ ]", "'playr' is not an object"},
      {"[ Player ] (why) -> [ ]", "needs an arrow"},
      {"(why) [ Player ] -> [ ]", "a comment cannot stand before"},
      {"[ Player | ] -> [ Player ]", "as many cells"},
      {"[ Player ] -> [ Load ]", "which object 'load'"},
      {"[ Player ] -> [ moving Player ]", "which way"},
      {"[ Player ] -> [ Crate Wall ]", "share a layer"},
      {"[ no @ ] -> [ ]", "'no' cannot take"},
      {"[ > ] -> [ ]", "needs an object"},
      {"[ Player | ... ] -> [ Player | ... ]", "start or end"},
      {"late [ > Player ] -> [ Player ]", "late rule cannot have movements"},
      {"+ [ Player ] -> [ ]", "needs a rule before"},
      {"startloop", "no 'endloop'"},
      {"endloop", "no 'startloop'"},
      {"[ Player ] win -> [ Player ]", "belongs after the arrow"},
      {"global [ Player ] -> [ ]", "'global' belongs to a fork"},
      {"[ Player ] -> goto end", "'goto' belongs to a fork"},
      {repeated_text("[ moving Player ] ", 9) + "-> win", "more than 200000 rules"},
      {repeated_text("[ Player ] ", 1'001) + "-> win", "at most 1000 cells"},
      {"[ Crate ] -> [ randomdir Crate ]", "depend on chance"},
      {"[ Mark ] -> [ random Load ]\n[ Ball ] -> win", "depend on chance"},
      {"random [ Crate ] -> [ ]", "depend on chance"},
      {"random [ ] -> [ Spark ]\n[ Player Spark ] -> cancel", "depend on chance"},
  };
  for (const auto& [rule, cause] : cases) {
    const Mistake mistake = refusal_of(SmallGame{rule}.text());
    EXPECT_EQ(mistake.line, SmallGame::first_rule_line) << rule;
    EXPECT_THAT(mistake.cause, HasSubstr(cause));
  }
}

TEST(PuzzleScriptLanguage, AMistakeElsewhereGetsItsLineAndCause) {
  struct Case {
    std::string_view old_text;
    std::string new_text;
    int line;
    std::string_view cause;
  };
  const std::vector<Case> cases{
      {"\n", "titel Mine\n", 1, "'titel' is not a setting"},
      {"\n", "case_sensitive\n", 1, "'case_sensitive' belongs to a fork"},
      {"\n", "realtime_interval 0.2\n", 1, "real time"},
      {"grey", "grau", 7, "'grau' is not one"},
      {"grey", "grey\n00100", 8, "no colour 1"},
      {"Wall #", "Wall copy:hero", 6, "'copy' belongs to a fork"},
      {"Twin q", "Wall q", 12, "already defined on line 6"},
      {"Crate or Ball", "Crate or Ball and Wall", 35, "a line of the legend is"},
      {"Crate or Mark", "Crate or Marc", 36, "'marc' is not an object"},
      {"SOUNDS\nsfx0 123\n", "", 43, "SOUNDS must come next"},
      {"\nMark\n", "\n", 24, "'Mark' is in no collision layer"},
      {"WINCONDITIONS\n", "WINCONDITIONS\nevery Crate", 55, "a win condition is"},
      {"LEVELS\np.", "LEVELS\np.\n.?", 58, "'?' is not in the legend"},
      {"LEVELS\np.", "LEVELS\nsection One", 57, "'section' belongs to a fork"},
      {"LEVELS\np.", "LEVELS\n" + std::string(max_level_cells + 1, '.'), 57, "at most 65536 cells"},
      {"LEVELS\np.", "", 0, "LEVELS is missing"},
  };
  for (const Case& tried : cases) {
    const Mistake mistake = refusal_of(with_replaced(SmallGame{""}.text(), tried.old_text, tried.new_text));
    EXPECT_EQ(mistake.line, tried.line) << tried.cause;
    EXPECT_THAT(mistake.cause, HasSubstr(tried.cause));
  }
}

TEST(PuzzleScriptLanguage, ChanceThatOnlyDecoratesIsNoObstacle) {
  for (const char* rule : {"random [ no Shine ] -> [ Spark ]", "[ Player ] -> [ Player random Shine ]",
                           "[ Spark ] -> [ randomdir Spark ]", "[ Load ] -> [ random Load ]"}) {
    EXPECT_EQ(refusal_of(SmallGame{rule}.text()).cause, "accepted") << rule;
  }
}

TEST(PuzzleScriptLanguage, WhatTheEditorGetsPastIsAWarning) {
  const Script script =
      compile(SmallGame{"[ Player ] [ Crate ] -> [ Player ]\n[ Crate Wall ] -> [ ]", "p../c"}.text());
  ASSERT_EQ(script.warnings.size(), 3U);
  EXPECT_EQ(script.warnings[0].line, SmallGame::first_rule_line);
  EXPECT_TRUE(script.early.empty());
  EXPECT_THAT(script.levels.front().rows, ElementsAre(U"p..", U"ccc"));
}

TEST(PuzzleScriptLanguage, RulesAreNamedByOneWordOrByTheirObjects) {
  const Script script =
      compile(SmallGame{"[ Hero ] -> [ Twin ] ( Turn-Into )\n[ Crate no Mark ] -> [ Ball ] (two words)\n[ "
                        "Ball ] -> message (hello)"}
                  .text());
  std::vector<std::string> names;
  names.reserve(script.rule_lines.size());
  for (const RuleLine& rule : script.rule_lines) names.push_back(rule.name);
  EXPECT_THAT(names, ElementsAre("turn-into", "crate-ball", "ball"));
}

TEST(PuzzleScriptLanguage, SpritesTakeTheirColoursFromThePalette) {
  const std::string text = with_replaced(SmallGame{.prelude = "color_palette ega"}.text(), "grey",
                                         "DarkRed #0f8 transparent\n012..\n.....\n.....\n.....\n....1");
  const Script script = compile(text);
  const auto& wall = script.objects[1].sprite;
  EXPECT_THAT(std::vector(wall.begin(), wall.begin() + 4),
              ElementsAre(0xaa0000, 0x00ff88, std::nullopt, std::nullopt));
  EXPECT_EQ(wall.back(), 0x00ff88);
  EXPECT_THAT(script.objects[2].sprite, testing::Each(0x5555ff));
}

TEST(PuzzleScriptLanguage, LevelsKnowTheirPlaceHoweverTheFileIsSaved) {
  std::string text =
      with_replaced(SmallGame{"", "message Hi (there/  P\u00c9 (a (nested)/comment)/.#//(two)/c"}.text(),
                    "Load =", "\u00e9 = Ball\nLoad =");
  for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
    std::string saved = "\ufeff";
    for (const char c : text) saved += c == '\n' ? line_end : std::string_view(&c, 1);
    const Script script = compile(saved);
    ASSERT_EQ(script.levels.size(), 2U);
    const LevelText& level = script.levels.front();
    EXPECT_THAT(level.messages, ElementsAre("Hi (there"));
    EXPECT_THAT(level.rows, ElementsAre(U"p\u00e9", U".#"));
    EXPECT_EQ(level.line, 59);
    EXPECT_EQ(saved.substr(level.row_places[0].bytes.offset, level.row_places[0].bytes.size), "P\u00c9");
    EXPECT_EQ(saved.substr(level.row_places[1].bytes.offset, level.row_places[1].bytes.size), ".#");
  }
}

TEST(PuzzleScriptLanguage, TheLegendEndsOutsideAnyComment) {
  const std::string text = with_replaced(SmallGame{""}.text(), "\nSOUNDS", " (two\nlines)\n\n===\nSOUNDS");
  EXPECT_THAT(text.substr(compile(text).legend_end), testing::StartsWith("\n===\nSOUNDS"));
}

TEST(PuzzleScriptLanguage, ReadsTheExportedPage) {
  const std::string text = SmallGame{.rules = push_rule, .prelude = "title \"Quoted\" \\ \u00e9"}.text();
  const std::string page =
      "<!DOCTYPE html><script>function f(sourceCode){}</script><script>const sourceCode=" +
      nlohmann::json(text).dump() + ";compile()</script>";
  EXPECT_TRUE(looks_like_script(page));
  EXPECT_TRUE(looks_like_script(text));
  EXPECT_FALSE(looks_like_script("<html>#####\n#@$.#\n#####"));
  EXPECT_EQ(compile(page).source, text);
  EXPECT_EQ(compile(page).prelude.title, "\"Quoted\" \\ \u00e9");
}

TEST(PuzzleScriptLanguage, AMoveThatTakesTooLongIsRefusedByItsRule) {
  const std::string level = "p" + std::string(3'000, '.');
  const Rulebook rules(
      compile(SmallGame{"right [ | ... | | ... | ] -> [ | ... | | ... | Mark ]", level}.text()));
  Position position = lay_out(rules.script, rules.script.levels.front().rows);
  EXPECT_THAT([&] { Interpreter(rules).press(position, right); },
              testing::ThrowsMessage<ScriptError>(HasSubstr("line 53: one move takes more")));
}

}  // namespace
}  // namespace levelsmith::puzzlescript
