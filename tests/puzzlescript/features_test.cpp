#include "puzzlescript/features.hpp"

#include <array>

#include "engine/core/cpu.hpp"
#include "puzzlescript/engines.hpp"
#include "puzzlescript/random_game.hpp"

namespace levelsmith::puzzlescript {
namespace {

std::string spelt_position(const Script& script, const Position& position) {
  std::string text;
  for (int y = 0; y < position.height; ++y) {
    for (int x = 0; x < position.width; ++x) {
      const auto shows_cell = [&](const Glyph& glyph) {
        return objects_at(script, lay_out(script, {{glyph.character}}), 0) ==
               objects_at(script, position, position.cell(x, y));
      };
      const auto glyph = std::ranges::find_if(script.glyphs, shows_cell);
      text += glyph == script.glyphs.end() ? '?' : static_cast<char>(glyph->character);
    }
    text += y + 1 < position.height ? "/" : "";
  }
  return text;
}

TEST(PuzzleScriptFeatures, PlayAsTheLanguageSays) {
  constexpr std::array endings{"", "won", "unchanged", "cancelled", "restarted", "endless"};
  for (const Feature& feature : language_features) {
    const Rulebook rules(compile(feature.game.text()));
    Interpreter interpreter(rules);
    Position position = lay_out(rules.script, rules.script.levels.front().rows);
    Ending ending = interpreter.start(position);
    for (const char key : feature.keys)
      ending = interpreter.press(position, control_keys[std::string_view("urdlx").find(key)]);
    EXPECT_EQ(ending.kind == Ending::Kind::playing ? spelt_position(rules.script, position)
                                                   : endings[static_cast<int>(ending.kind)],
              feature.result)
        << feature.name;
  }
}

TEST(PuzzleScriptFeatures, AreTheSameInTheFastEngine) {
  for (const Feature& feature : language_features) {
    SCOPED_TRACE(feature.name);
    const Rulebook rules(compile(feature.game.text()));
    expect_engines_to_agree(rules, rules.script.levels.front(), 200);
  }
}

TEST(PuzzleScriptFeatures, RandomRulesAreTheSameInTheFastEngine) {
  std::size_t moves = 0;
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    use_wide_instructions = seed % 2 == 0 && cpu_has_wide_instructions();
    const std::string text = RandomGame(seed).text();
    SCOPED_TRACE(text);
    const Rulebook rules(compile(text));
    // Now and then, more than the lanes hold at once.
    for (const LevelText& level : rules.script.levels)
      moves += expect_engines_to_agree(rules, level, seed % 10 == 0 ? 70 : 8,
                                       seed % 3 == 0 ? Decoration::kept : Decoration::cut);
  }
  use_wide_instructions = cpu_has_wide_instructions();
  EXPECT_GT(moves, 2'500U);
}

int key_bits_of(const SmallGame& game) {
  const Rulebook rules(compile(game.text()));
  return Program(rules, lay_out(rules.script, rules.script.levels.front().rows)).key_bits;
}

TEST(PuzzleScriptKeys, HoldOnlyWhatCanDifferAndMatters) {
  EXPECT_EQ(key_bits_of({"", "p..#.."}), 3);
  EXPECT_EQ(key_bits_of({"[ Player ] -> [ Player Spark ]", "p..#.."}), 3) << "decoration";
  EXPECT_EQ(key_bits_of({"[ Player ] -> [ Player Spark ]", "p..#..", "no Spark"}), 6);
  EXPECT_EQ(key_bits_of({.rules = "[ left Player ] -> [ left Twin ]\n[ right Player ] -> [ right Hero ]",
                         .levels = "p..",
                         .player = "Hero or Twin"}),
            3)
      << "facing";
  EXPECT_EQ(
      key_bits_of(
          {"[ Player ] -> [ Player Mark ]\nlate [ Mark Player ] -> cancel\nlate [ Mark ] -> [ ]", "p.."}),
      3)
      << "a marker";
}

}  // namespace
}  // namespace levelsmith::puzzlescript
