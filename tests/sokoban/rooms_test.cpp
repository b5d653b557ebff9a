// The looks of generated rooms, told from their rows alone.
#include <algorithm>
#include <set>

#include "pack/designer.hpp"

namespace levelsmith::test {
namespace {

using Rows = std::vector<std::string>;

class Rooms : public FolderTest {
 protected:
  /// With 'o' for the cells that the player can walk to, and nothing else.
  static Rows floor_of(const nlohmann::json& record, std::string_view solid = "#") {
    const Rows rows = record["board"];
    Rows walked(rows.size(), std::string(rows[0].size(), ' '));
    const auto walk = [&](const auto& self, std::size_t row, std::size_t col) -> void {
      if (row >= rows.size() || col >= rows[row].size() || solid.find(rows[row][col]) != std::string::npos ||
          std::exchange(walked[row][col], 'o') == 'o')
        return;
      for (const std::size_t step : {SIZE_MAX, std::size_t{1}}) {
        self(self, row + step, col);
        self(self, row, col + step);
      }
    };
    for (std::size_t row = 0; row < rows.size(); ++row) walk(walk, row, rows[row].find_first_of("@+S"));
    return walked;
  }

  static int count_floor(const Rows& walked) {
    int count = 0;
    for (const std::string& row : walked) count += static_cast<int>(std::ranges::count(row, 'o'));
    return count;
  }

  static Rows flipped(Rows rows, bool across, bool down) {
    for (std::string& row : rows) {
      if (across) std::ranges::reverse(row);
    }
    if (down) std::ranges::reverse(rows);
    return rows;
  }
};

TEST_F(Rooms, FillTheSizeAskedForAndHaveNoSpareWall) {
  int last_floor = 0;
  for (const std::size_t side : {7, 10, 14}) {
    const auto record =
        records(fmt::format("generate --game sokoban --size {0}x{0} --boxes 2 --band easy --count 1", side))
            .at(0);
    const Rows walked = floor_of(record);
    ASSERT_EQ(walked.size(), side);
    ASSERT_EQ(walked[0].size(), side);
    for (const std::size_t line : {std::size_t{1}, side - 2}) {
      EXPECT_THAT(walked[line], testing::HasSubstr("o"));
      EXPECT_TRUE(std::ranges::any_of(walked, [&](const std::string& row) { return row[line] == 'o'; }));
    }
    const std::string top = record["board"][0];
    for (std::size_t col = 1; col + 1 < side; ++col)
      EXPECT_EQ(top[col] == '#', walked[1].substr(col - 1, 3) != "   ") << record["board"];
    EXPECT_GT(count_floor(walked), last_floor + 5);
    last_floor = count_floor(walked);
  }
}

TEST_F(Rooms, WithFourBoxesAreLongByTheirPushes) {
  int moves = 0;
  int pushes = 0;
  for (const auto& record : records("generate --game sokoban --band hard --boxes 4 --count 3")) {
    moves += record["length"].get<int>();
    pushes += record["pushes"].get<int>();
  }
  EXPECT_GE(moves, 3 * 65);
  EXPECT_GE(pushes, 3 * 20);
}

TEST_F(Rooms, AndMazesHaveTheSymmetryAndTheFloorAskedFor) {
  for (const std::string game : {"sokoban --boxes 2", "laser-maze --size 7x7"}) {
    for (const std::string symmetry : {"mirror", "turn"}) {
      const std::string asked = fmt::format(" --game {} --symmetry {} --floor 24..30", game, symmetry);
      const Records made = records("generate --band easy --count 2" + asked);
      for (const auto& record : made) {
        const Rows walked = floor_of(record, "#^>v<");
        EXPECT_THAT(count_floor(walked), testing::AllOf(testing::Ge(24), testing::Le(30)));
        EXPECT_TRUE(symmetry == "turn"
                        ? walked == flipped(walked, true, true)
                        : walked == flipped(walked, true, false) || walked == flipped(walked, false, true))
            << record["board"];
      }
      EXPECT_THAT(records("query" + asked), testing::SizeIs(testing::Ge(2)));
    }
  }
  run("generate --game laser-maze --count 2");
  EXPECT_EQ(ids("query --symmetry any").size(), 8);
  EXPECT_EQ(ids("query --floor 31..").size(), 2);
}

TEST_F(Rooms, RefuseAFloorPlanThatCannotBe) {
  folder.write("t.level", "game: sokoban\n#######\n##????#\n##??? #\n#  ?? #\n## ? ##\n#######\n");
  for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--game snakebird --symmetry mirror", "--symmetry does not apply"},
           {"--game sokoban --size 6x6 --floor 30..", "--floor must be from 4 to 16"},
           {"--game sokoban --boxes 4 --floor ..9", "--floor must be from"},
           {"--game laser-maze --symmetry any --floor 51", "--floor must be even"},
           {"--template t.level --symmetry turn", "--symmetry cannot be met"}})
    EXPECT_THAT(shell("levelsmith generate --candidates 1 " + options).err, testing::HasSubstr(cause));
}

}  // namespace
}  // namespace levelsmith::test
