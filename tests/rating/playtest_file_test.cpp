#include "formats/playtests/playtest_file.hpp"

#include <gmock/gmock.h>

#include "engine/core/error.hpp"

namespace levelsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<double> values_in(const std::string& csv, std::string_view wanted = {}) {
  std::vector<double> values;
  for (const PlaytestRow& row : parse_playtests(csv, "p.csv", wanted).rows) values.push_back(row.value);
  return values;
}

std::string error_of(const std::string& csv) {
  try {
    parse_playtests(csv, "p.csv");
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(PlaytestFile, ReadsAsSpreadsheetsSave) {
  for (const std::string csv : {
           "level,seconds\na,90\nb,1234.5\n",
           "\xef\xbb\xbf\"Level\",\"Solve time (s)\"\r\n\"a\",\"90\"\r\n\"b\",\"1,234.5\"",
           "sep=;\nLevel name;Time\na;90\nb;1.234,5\n;\n",
           "Playtests, March\n,,\n,level_id,seconds\n,a,90\n\n,b,\"1234,5\"\n",
           "level\tseconds\ra\t90\rb\t1\u202f234,5\r",
           "level,time\na,1:30\nb,0:20:34.5\n",
           "level,duration\na,1m 30s\nb,1234.5 sec\n",
           "level,minutes\na,1.5\nb,20.575\n",
           "time,level,seconds,notes\n14:02,a,90,\"hard,\nbut \"\"fair\"\"\"\n14:09,b,1.2345E+03\n",
           "level,seconds\na,90\nc,n/a\nlevel,seconds\nb,1234.5\nd\n",
           "level,seconds,attempts\na,,90\nb,,1234.5\n",
       }) {
    EXPECT_THAT(values_in(csv), ElementsAre(90, testing::DoubleEq(1234.5))) << csv;
  }
}

TEST(PlaytestFile, TellsThousandsFromDecimalsByTheColumnOrAsks) {
  EXPECT_THAT(values_in("level;seconds\na;1.234\nb;2,5\n"), ElementsAre(1234, 2.5));
  EXPECT_THAT(values_in("level;seconds\na;1.234\nb;2.5\n"), ElementsAre(1.234, 2.5));
  EXPECT_THAT(error_of("level;seconds\na;7\nb;1.234\n"),
              HasSubstr("p.csv:3: \"1.234\" under \"seconds\" could be"));
}

TEST(PlaytestFile, ReadsTheWebPlayersExport) {
  const PlaytestFile file = parse_playtests(
      "id,name,player,solved,seconds,moves,attempts,undos,hints\n"
      "00ff00ff00ff00ff,\"'=A, B\",Kx,1,12.5,9,2,0,0\n1,,kX,0,3.0,9,1,0,0\n2,,y,1,3.0,9,1,0,2\n",
      "p.csv");
  EXPECT_EQ(file.heading, "seconds");
  ASSERT_EQ(file.rows.size(), 3);
  EXPECT_THAT(file.rows[0].level_keys, testing::UnorderedElementsAre("00ff00ff00ff00ff", "'=A, B"));
  EXPECT_EQ(file.rows[0].player, file.rows[1].player);
  EXPECT_THAT((std::vector{file.rows[0].is_cut_short, file.rows[1].is_cut_short, file.rows[2].is_cut_short}),
              ElementsAre(false, true, true));
}

TEST(PlaytestFile, TakesTheColumnThatIsAskedFor) {
  const std::string csv = "level,difficulty,Rating (1-5),Tries,Swear words\na,1,2,3,4\n";
  EXPECT_THAT(values_in(csv), ElementsAre(3));
  EXPECT_THAT(values_in(csv, "rating"), ElementsAre(2));
  EXPECT_THAT(values_in(csv, "swear-words"), ElementsAre(4));
}

TEST(PlaytestFile, NamesTheLineAndTheCause) {
  using namespace std::string_literals;
  for (const auto& [csv, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "p.csv is empty"},
           {"l\0e\0v\0"s, "CSV UTF-8"},
           {"who,seconds\na,1\n", "p.csv:1: no column is headed \"level\""},
           {"level,fun\na,1\n", "the headings are: level, fun"},
           {"level,seconds,note\na,1,\"x\ny\"\nb,soon\n", R"(p.csv:4: "soon" under "seconds" is not a time)"},
           {"level,seconds\na,-4\n", "is negative"},
           {"level,rating\na,inf\n", "is not a number"},
           {"level,seconds\na,12,5\n", "p.csv:2: there are 3 cells under 2 headings"},
           {"level,seconds\n\"a,1\nb,2\n", "p.csv:2: a quotation mark is never closed"},
           {"level,seconds,solved\na,1,maybe\n", "is not yes, no or a number"},
       }) {
    EXPECT_THAT(error_of(csv), HasSubstr(message));
  }
}

}  // namespace
}  // namespace levelsmith::test
