// Daily packs that grow while their database changes, against a plain calendar.
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "engine/core/random.hpp"
#include "engine/core/range.hpp"
#include "output/arranging/days.hpp"
#include "pack/designer.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

class Dailies : public FolderTest {
 protected:
  /// Day 0 is a Monday.
  static std::string days(int first, int last) {
    const auto date = [](int day) { return day_text(parse_day("2027-01-04") + std::chrono::days(day)); };
    return fmt::format("--daily {}..{}", date(first), date(last));
  }

  void store(const std::string& options) {
    run(fmt::format("generate --game laser-maze --size 7x7 --no-polish --seed {} {}", ++runs_, options));
  }

  /// Every day keeps its level unless that was rejected, no level has two days, and each is in its range.
  void check(const Records& shown) {
    for (const auto& record : shown) {
      const std::string date = record["date"];
      SCOPED_TRACE(date);
      EXPECT_TRUE(ranges.at(weekday_of(parse_day(date))).contains(record["difficulty"]))
          << record["difficulty"];
      std::string& id = calendar[date];
      if (record["id"] == id) continue;
      EXPECT_TRUE(id.empty() || rejected_.contains(id));
      id = record["id"];
      EXPECT_TRUE(ever_.insert(id).second);
    }
  }

  /// Returns how many of its builds lacked a level.
  int grow(const std::string& command, std::uint64_t seed) {
    Random random(seed);
    int short_builds = 0;
    for (int step = 0, end = 7; step < 8; ++step) {
      if (random.chance(0.5)) store("--method random --count 40");
      if (random.chance(0.5)) {
        const std::string id =
            std::next(calendar.begin(), random.below(static_cast<int>(calendar.size())))->second;
        run("mark --reject " + *rejected_.insert(id).first);
      }
      end += random.below(6);
      const int first = random.between(-3, end);
      const ProgramResult result =
          shell(fmt::format("levelsmith {} {} --format jsonl", command, days(first, end)));
      const Records shown = records_in(result.out);
      check(shown);
      if (std::ssize(shown) == end - first + 1) continue;
      ++short_builds;
      EXPECT_EQ(result.exit_code, 1);
      EXPECT_THAT(result.err, HasSubstr("days lack"));
    }
    return short_builds;
  }

  std::array<Range<double>, 7> ranges;
  std::map<std::string, std::string> calendar;

 private:
  std::set<std::string> rejected_;
  std::set<std::string> ever_;
  int runs_ = 0;
};

TEST_F(Dailies, WithoutARecipeKeepTheRangesThatTheyBeganWith) {
  store("--difficulty 20..45 --count 28");
  const Records stored = records("query --sort difficulty");
  for (std::size_t weekday = 0; weekday < 7; ++weekday)
    ranges[weekday] = {stored.at(4 * weekday)["difficulty"], stored.at(4 * weekday + 3)["difficulty"]};
  check(records("pack " + days(0, 6)));
  store("--method random --count 60");
  EXPECT_GT(grow("pack", 1), 0);
  EXPECT_GT(calendar.size(), 20);
}

TEST_F(Dailies, OfTheSecondReleaseKeepToTheDaysThatTheyHave) {
  std::filesystem::copy(source_path("tests/fixtures/databases/schema-3.db"), folder.file("levels.db"));
  const std::string command = "pack --game laser-maze ";
  const Records week = records(command + days(0, 6));
  for (std::size_t weekday = 0; weekday < 7; ++weekday) {
    const double difficulty = week.at(weekday)["difficulty"];
    ranges[weekday] = {difficulty - 3, difficulty + 3};
  }
  check(week);
  store("--difficulty 35..50 --count 14");
  grow(command, 2);
  EXPECT_GT(calendar.size(), 14);
}

TEST_F(Dailies, FromARecipeLackNothingAndAreTheSameFromTheLockAlone) {
  const auto write_recipe = [&](const std::string& friday) {
    folder.write("d.toml",
                 "game = 'laser-maze'\nsize = '7x7'\ndifficulty = '5..25'\n[[day]]\non = ['sat', 'Sunday']\n"
                 "difficulty = '30..38'\n[[day]]\non = 'fri'\ndifficulty = '" +
                     friday + "'\n");
  };
  write_recipe("26..29");
  ranges = {{{5, 25}, {5, 25}, {5, 25}, {5, 25}, {26, 29}, {30, 38}, {30, 38}}};
  const std::string command = "pack --recipe d.toml ";
  check(records(command + days(0, 6)));
  EXPECT_EQ(grow(command, 3), 0);
  check(records("pack --from d " + days(70, 76)));
  const Records all = records(command);
  check(all);
  EXPECT_EQ(records("pack --from d"), all);
  EXPECT_EQ(ids(command + "--db empty.db"), ids(command));

  const Ids week = ids(command + days(0, 6));
  write_recipe("1..4");
  EXPECT_THAT(shell("levelsmith " + command + days(0, 6)).err, HasSubstr("Kept the levels of 1 day"));
  const Records replaced = records(command + "--replace " + days(0, 6));
  for (std::size_t day = 0; day < 7; ++day) EXPECT_EQ(replaced.at(day)["id"] == week[day], day != 4);
  EXPECT_LE(replaced[4]["difficulty"], 4);

  folder.write("d.toml", "game = 'laser-maze'\n");
  EXPECT_THAT(shell("levelsmith " + command).err, HasSubstr("it is a daily pack"));
}

}  // namespace
}  // namespace levelsmith::test
