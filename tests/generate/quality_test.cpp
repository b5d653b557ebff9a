#include "engine/design/similarity/likeness.hpp"
#include "engine/game/notation.hpp"
#include "generate/generating.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

Moves moves_of(const Level& level, const nlohmann::json& record) {
  return level.game->notation().read_moves(level.board, record["solution"].get<std::string>()).moves;
}

TEST_F(Generate, LevelsDrawNoWarningAndNeedNoPolish) {
  for (const Game* game : all_games()) {
    EXPECT_EQ(generate("--count 12 --size 6x7 --band easy,medium --game " + std::string(game->name())).size(),
              12U);
  }
  const ProgramResult checked = shell("levelsmith query --format level | levelsmith validate --strict");
  EXPECT_EQ(checked.exit_code, 0) << checked.out;
  const std::string ids = R"( --format jsonl | grep -o '"id":"[0-9a-f]*"')";
  EXPECT_EQ(shell("levelsmith query --format level | levelsmith polish" + ids + " | uniq").out,
            shell("levelsmith query" + ids).out);
}

TEST_F(Generate, KeepsItsDistanceFromStoredLevels) {
  const std::string options =
      "--game laser-maze --size 5x5 --length 14.. --count 15 --min-distance 0.25 --seed ";
  Levels levels = generate(options + "1");
  for (const auto& record : generate(options + "2")) levels.push_back(record);
  ASSERT_EQ(levels.size(), 30U);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Level later = level_of(levels[i]);
    for (std::size_t j = 0; j < i; ++j) {
      const Level earlier = level_of(levels[j]);
      EXPECT_LE(Fingerprint(*later.game, later.board, moves_of(later, levels[i]))
                    .likeness({*earlier.game, earlier.board, moves_of(earlier, levels[j])}),
                0.75);
    }
  }
}

TEST_F(Generate, KeepsToATemplate) {
  const std::vector<std::string> rows{"S.????", "##????", "??????", "????#G"};
  std::string text;
  for (const std::string& row : rows) text += row + '\n';
  folder.write("room.level", text);
  const Levels levels = generate("--template room.level --count 4 --length 10..");
  ASSERT_EQ(levels.size(), 4U);
  for (const auto& level : levels) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::string made = level["board"][row];
      for (std::size_t col = 0; col < made.size(); ++col) made[col] = rows[row][col] == '?' ? '?' : made[col];
      EXPECT_EQ(made, rows[row]);
    }
  }
}

TEST_F(Generate, VariesAStoredLevel) {
  const nlohmann::json first = generate("--game snakebird --size 6x7 --count 1 --band easy").at(0);
  const Levels varied = generate("--count 2 --band medium --from " + first["id"].get<std::string>());
  ASSERT_EQ(varied.size(), 2U);
  for (const auto& record : varied) {
    EXPECT_EQ(record["band"], "medium");
    EXPECT_EQ(level_of(record).board.size, (Size{6, 7}));
    EXPECT_EQ(level_of(record).board.pieces.size(), level_of(first).board.pieces.size());
  }
}

TEST_F(Generate, TakesARecipeFromAFile) {
  folder.write("recipe.toml", "game = \"laser-maze\"\nband = \"easy:2,medium:1\"\nseed = 5\n");
  EXPECT_EQ(generate("--config recipe.toml"),
            generate("--game laser-maze --band easy:2,medium:1 --seed 5 --db typed.db"));
}

}  // namespace
}  // namespace levelsmith::test
