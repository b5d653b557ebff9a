#include "engine/game/evaluator.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/graph/expander.hpp"
#include "formats/reading.hpp"
#include "formats/write/records.hpp"
#include "support/files.hpp"

namespace levelsmith::test {
namespace {

/// Its boards are only read. The first three tiles are its floor, its player and its goal.
class GameOfLetters final : public Game {
 public:
  GameOfLetters(const char* name, std::string_view tiles, bool is_told = false)
      : Game(declared(name, tiles, is_told)) {}

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& /*board*/) const override { return nullptr; }
  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& /*board*/) const override {
    return nullptr;
  }
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Board& /*board*/) const override {
    return nullptr;
  }

 private:
  static Declaration declared(const char* name, std::string_view tiles, bool is_told) {
    constexpr std::array roles{Role::empty, Role::player, Role::goal, Role::other};
    Declaration about{.name = name, .title = name, .is_told_by_tiles = is_told};
    for (const char tile : tiles)
      about.tiles.push_back({tile, "tile", roles[std::min(about.tiles.size(), roles.size() - 1)]});
    return about;
  }
};

std::string reading_of(const std::string& text, Games games,
                       std::vector<const FileFormat*> source_formats = {}) {
  Catalog catalog(games, std::move(source_formats));
  std::string reading = LevelReader(bytes_of(text), "a", catalog).is_plainly_not_levels() ? "skipped\n" : "";
  LevelReader reader(bytes_of(text), "a", catalog);
  while (const auto entry = reader.next()) reading += answer_line(*entry, {});
  return reading;
}

class MoreGames : public testing::Test {
 protected:
  MoreGames() { games.insert(games.begin() + 2, all_games().begin(), all_games().end()); }

  GameOfLetters birds{"birds", ".RX#@>"};
  GameOfLetters words{"words", ".LE#ABCDFGHIJKMNOPQRSTUWXYZv0123456789:-,!"};
  GameOfLetters boxes{"boxes", " @.#$*"};
  GameOfLetters mazes{"mazes", ".SG#^"};
  std::vector<const Game*> games{&birds, &words, &boxes, &mazes};
};

TEST_F(MoreGames, ChangeHowNoOtherGamesFileIsRead) {
  std::vector<std::string> texts{"Level1\n" + bridge, "Hello, world!\nDone.\n", "Little\n" + bridge,
                                 "..G\n.#.\n",        "S.q.G\n.....\n",         "S , . , G\n",
                                 "1\n1 2\nSG\n",      R"({"board":["R.X"]})"};
  for (const char* folder :
       {"tests/fixtures/editable", "tests/fixtures/faults", "tests/fuzz/seeds/text", "tests/pins/inputs"}) {
    for (const auto& file : std::filesystem::directory_iterator(source_path(folder)))
      texts.push_back(read_file(file.path()));
  }
  for (const std::string& text : texts) {
    // Only the list of games that an unknown one is answered with may differ.
    if (text.find("game:") != std::string::npos &&
        reading_of(text, games).find("unknown-game") != std::string::npos)
      continue;
    if (text.find("COLLISIONLAYERS") != std::string::npos) continue;
    EXPECT_EQ(reading_of(text, games, shared_catalog().source_formats()), reading_of(text, all_games()))
        << text;
  }
}

TEST_F(MoreGames, WouldIfTheyWereToldByTheirTiles) {
  const GameOfLetters told("told", ".RX#@>", true);
  games.push_back(&told);
  Catalog catalog(games);
  LevelReader reader(bytes_of(bridge), "a", catalog);
  EXPECT_EQ(reader.next().value().level.game, &told);
}

TEST_F(MoreGames, AreReadByTheirOwnTilesOnceNamed) {
  const std::string text =
      "game: words\nHILLS\nAWAKE\n\nHILLS\n" + bridge + "\ngame: boxes\n #####\n##@$.#\n";
  Catalog catalog(games);
  LevelReader reader(bytes_of(text), "a", catalog);
  std::vector<std::string> levels;
  while (const auto entry = reader.next())
    levels.push_back(
        fmt::format("{} {} {}", entry->level.game->name(), entry->level.name, entry->level.board.size.rows));
  EXPECT_THAT(levels, testing::ElementsAre("words  2", "snakebird HILLS 3", "boxes  2"));
}

}  // namespace
}  // namespace levelsmith::test
