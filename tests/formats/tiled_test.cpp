#include <nlohmann/json.hpp>

#include "formats/reading.hpp"
#include "oracle/wild_boards.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

const std::string one_of_each =
    "game: laser-maze\nname: A <b> & 蛇\nnotes: One\nnotes: Two\npar: 3\nsolution: "
    "rdr\n#####\n#S.^#\n#..G#\n#####\n\n"
    "game: snakebird\nsolution: Rrrrr\n" +
    bridge +
    "\ngame: snakebird-classic\nsolution: Rr\nids: R=4\nunder: 1,2=O\n0RX.0O\n####~#\n\n"
    "game: sokoban\nsolution: rrdL\n######\n#+   #\n# $  #\n#*####\n######\n";

std::string read_back(const TempFolder& folder, const std::string& path) {
  const ProgramResult result = run_levelsmith({"convert", path, "--to", "level"}, {.folder = folder.path()});
  return result.out + result.err;
}

nlohmann::json map_of(const std::string& level) {
  return nlohmann::json::parse(
      run_shell("levelsmith convert --to tiled --out . && cat *.tmj", {.input = level}).out);
}

TEST(Tiled, MapsComeBackWholeAlsoAfterTiledHasSavedThem) {
  const TempFolder folder;
  ASSERT_EQ(run_shell("levelsmith convert --to tiled --out maps", {one_of_each, folder.path()}).exit_code, 0);
  EXPECT_EQ(read_back(folder, "maps"), one_of_each);
  if (run_shell("command -v tiled").exit_code != 0) GTEST_SKIP() << "no Tiled";
  const ProgramResult saved = run_shell(
      "export QT_QPA_PLATFORM=offscreen HOME=$PWD; mkdir tmj tmx; cd maps; for map in *.tmj; do "
      "tiled --export-map json $map ../tmj/$map && tiled --export-map tmx $map ../tmx/${map%j}x || exit; "
      "done",
      {.folder = folder.path()});
  ASSERT_EQ(saved.exit_code, 0) << saved.err;
  EXPECT_EQ(read_back(folder, "tmj"), one_of_each);
  EXPECT_EQ(read_back(folder, "tmx"), one_of_each);
}

TEST(Tiled, HoldsEveryWildBoard) {
  Random random(5);
  std::string levels;
  for (const Game* game : all_games()) {
    for (int i = 0; i < 25; ++i)
      levels += (levels.empty() ? "" : "\n") + level_text({game, oracle::wild_board(*game, random)});
  }
  const ProgramResult result = run_shell(
      "levelsmith convert --to tiled --out maps --no-solution --max-states 1 && levelsmith convert maps --to "
      "level",
      {.input = levels});
  EXPECT_EQ(result.out, levels);
}

TEST(Tiled, AMapHasTheRatingAndPiecesAsObjects) {
  const nlohmann::json map = map_of(bridge);
  std::map<std::string, nlohmann::json> properties;
  for (const auto& property : map["properties"]) properties[property["name"]] = property["value"];
  EXPECT_EQ(properties["solution"], "Rrrrr");
  EXPECT_EQ(properties["length"], 4);
  EXPECT_EQ(properties["band"], "beginner");
  EXPECT_EQ(map["layers"][1]["objects"][0]["polyline"].dump(), R"([{"x":0,"y":0},{"x":-64,"y":0}])");
  EXPECT_EQ(map["layers"][1]["objects"][1]["type"], "fruit");
}

TEST(Tiled, EditsAreReadAndSlipsAreNamed) {
  const nlohmann::json map = map_of(bridge);
  const auto with = [&](const std::string& place, const nlohmann::json& value) {
    nlohmann::json edited = map;
    edited[nlohmann::json::json_pointer(place)] = value;
    return edited.dump(1);
  };
  EXPECT_EQ(board_in(with("/layers/1/objects/1/x", 4 * 64 - 9.5)), replaced(bridge, "@.", ".@"));
  EXPECT_EQ(board_in(with("/layers/0/data/0", 2)), '#' + bridge.substr(1));
  EXPECT_EQ(board_in(with("/layers/2", {{"name", "mine"}, {"objects", {{{"type", "lamp"}}}}})), bridge);
  EXPECT_THAT(first_message(with("/layers/1/objects/1/x", 1e30)),
              HasSubstr("object 2 is not within the map"));
  EXPECT_THAT(first_message(with("/layers/1/objects/0/type", "brid")), HasSubstr("the type 'brid'"));
  EXPECT_THAT(first_message(with("/layers/0/data/1", 99)), HasSubstr("(row 1, column 2)"));
  EXPECT_THAT(first_message(with("/layers/0/data", "AQAAAA==")), HasSubstr("another size than the map"));
  EXPECT_THAT(first_message(with("/layers/0", {{"data", "AQAAAA=="}, {"compression", "zstd"}})),
              HasSubstr("compressed with zstd"));
  EXPECT_EQ(board_in(with("/layers/1/objects/1/visible", false)), replaced(bridge, "@", "."));
  EXPECT_EQ(board_in(with("/layers/1/visible", false)), bridge);
  EXPECT_THAT(first_message(with("/width", "six")), HasSubstr("damaged"));
  EXPECT_THAT(first_message(with("/height", 100'000)), HasSubstr("the limit is"));
}

TEST(Tiled, AnEditedMapIsNeverReplaced) {
  const ProgramResult result = run_shell(
      "cat >a.level; again() { levelsmith convert a.level --to tiled --out maps; }; again && again && "
      "echo edited >maps/0001-a.tmj; again; cat maps/0001-a.tmj",
      {.input = "name: A\n" + bridge});
  EXPECT_EQ(result.out, "edited\n");
  EXPECT_THAT(result.err, HasSubstr("is there already"));
}

}  // namespace
}  // namespace levelsmith::test
