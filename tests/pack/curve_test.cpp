// What a player meets in the worlds of a recipe, told from the records alone.
#include <algorithm>
#include <set>

#include "pack/designer.hpp"

namespace levelsmith::test {
namespace {

class WorldCurve : public FolderTest, public testing::WithParamInterface<int> {
 protected:
  void write_recipe(const std::string& worlds) const {
    folder.write("game.toml",
                 fmt::format("game = 'snakebird-classic'\nbirds = 1\nseed = {}\n{}", GetParam(), worlds));
  }

  static std::set<std::string> needs_of(const nlohmann::json& record) {
    std::set<std::string> tags;
    for (const std::string tag : record["tags"]) {
      if (tag.starts_with("needs-") || tag.starts_with("fruit-") || tag.ends_with("-as-tool"))
        tags.insert(tag);
    }
    return tags;
  }

  Records built(const std::string& edit) const {  // NOLINT(modernize-use-nodiscard): it checks too
    const Records levels = records("pack --recipe game.toml " + edit);
    std::set<std::string> known;
    bool is_climbing = false;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      SCOPED_TRACE(fmt::format("level {} after '{}'", i + 1, edit));
      const std::set<std::string> needs = needs_of(levels[i]);
      if (i > 0 && levels[i]["world"] != levels[i - 1]["world"]) is_climbing = false;
      if (!std::ranges::includes(known, needs)) {
        EXPECT_FALSE(is_climbing) << "a lesson cuts into the climb";
        EXPECT_EQ(levels[i]["band"], "beginner");
        EXPECT_LE(levels[i]["length"], 14);
      } else if (std::exchange(is_climbing, true)) {
        EXPECT_GE(levels[i]["difficulty"], levels[i - 1]["difficulty"]);
      }
      known.insert(needs.begin(), needs.end());
      const auto is_alike = [&](std::size_t back) {
        return i >= back && needs_of(levels[i - back]) == needs;
      };
      EXPECT_FALSE(is_alike(1) && is_alike(2) && is_alike(3)) << "four alike in a row";
    }
    return levels;
  }
};

TEST_P(WorldCurve, TeachesFirstThenRisesAndVariesThroughEveryChange) {
  const std::string second =
      "[[world]]\ntitle = 'B'\ncount = 4\ndifficulty = '20..32'\ntag = 'block-as-tool'\n";
  write_recipe("[[world]]\ntitle = 'A'\ncount = 5\ndifficulty = '20..30'\n" + second);
  const Records first = built("");
  ASSERT_EQ(first.size(), 9);
  const Records swapped = built("--swap 1,4,8");
  for (const std::size_t index : {0, 3, 7}) EXPECT_NE(swapped.at(index)["id"], first[index]["id"]);

  write_recipe("[[world]]\ntitle = 'A'\ncount = 5\ndifficulty = '20..33'\n" + second);
  EXPECT_EQ(built(""), swapped);
}

INSTANTIATE_TEST_SUITE_P(Seeds, WorldCurve, testing::Values(1, 2));

}  // namespace
}  // namespace levelsmith::test
