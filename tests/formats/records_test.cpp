#include "formats/reading.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string walk = R"({"game":"laser-maze","name":"Walk","board":["S.G"],"solution":"rr"})";
const std::string walk_level = "game: laser-maze\nname: Walk\nsolution: rr\nS.G\n";

std::string as_level_file(std::string_view text) {
  std::string levels;
  for (const Entry& entry : read_entries(text))
    levels += entry.playable ? level_text(entry.level) : "error\n";
  return levels;
}

TEST(Records, EveryExportReadsBackWhole) {
  const std::string names = "game: snakebird-classic\nname: \"=1, \\\"蛇\\\";\\u000ab\"\nauthor: Ann # 2\n";
  const std::string rest = "solution: Rrr\nids: R=4\nunder: 1,2=O\n.R@X.O\n######\n";
  const std::string level = level_text(parse_level(names + rest));
  const TempFolder folder;
  folder.write("a.level", level);
  const auto out = [&](const std::string& command) {
    return run_shell("levelsmith " + command, {.folder = folder.path()}).out;
  };
  out("import a.level");
  for (const char* command : {"solve a.level --format jsonl", "rate a.level --format csv",
                              "query --format jsonl", "query --format csv", "pack --count 1 --format csv"}) {
    EXPECT_EQ(as_level_file(out(command)), level) << command;
  }
  EXPECT_EQ(as_level_file(out("pack --count 1 --format json")), out("pack --count 1 --format level"));
}

TEST(Records, JsonComesInAnyLayout) {
  const std::string pretty = replaced(replaced(walk, ",", ",\r\n  "), "{", "{\r\n  ");
  for (const std::string layout :
       {"1\n1\n", "\ufeff1,1", "[1, 1]", "Levels:\n```json\n[\n1,\n1\n]\n```\n",
        R"({"title":"{[\"","levels":[1,1],"more":{"a":[]}})", R"({"levels":[1]}{"levels" : [1]})"}) {
    for (const std::string& record : {walk, pretty})
      EXPECT_EQ(as_level_file(replaced(layout, "1", record)), walk_level + walk_level) << layout;
  }
  EXPECT_EQ(read_entries("\n" + pretty + "\n" + walk + "\n\n" + maze).at(2).level.source, "<text>:9");
}

TEST(Records, ABadOneNamesItsLineAndSparesTheRest) {
  for (const std::string& bad :
       {walk.substr(0, 30), walk.substr(9), replaced(walk, "board", "rows"), replaced(walk, R"("S.G")", "1"),
        replaced(walk, R"("Walk")", "[]"), replaced(walk, R"("Walk")", "1e999"),
        replaced(walk, R"("name")",
                 R"("cols":)" + std::string(50'000, '[') + std::string(50'000, ']') + R"(,"name")")}) {
    const std::string text = fmt::format("{0}\n{1}\n{0}\n", walk, bad);
    EXPECT_THAT(findings_in(text), ElementsAre("unreadable-input@2:1")) << bad;
    EXPECT_EQ(as_level_file(text), fmt::format("{0}error\n{0}", walk_level)) << bad;
  }
  EXPECT_THAT(first_message(replaced(walk, "S.G", "S?G")), HasSubstr("row 1, column 2"));
}

TEST(Records, APackThatIsCutShortIsAnError) {
  const std::string pack = R"({"levels":[)" + walk + "," + walk + "]}";
  for (std::size_t size = 1; size < pack.size(); ++size)
    EXPECT_THAT(as_level_file(pack.substr(0, size)), HasSubstr("error")) << size;
}

TEST(Records, APackIsReadAsAStream) {
  const std::string record = walk + ",";
  LevelReader reader(
      [&, next = std::string_view(R"({"levels":[)")](std::span<char> buffer) mutable {
        if (next.empty()) next = record;
        const std::size_t count = next.copy(buffer.data(), buffer.size());
        next.remove_prefix(count);
        return count;
      },
      "endless", shared_catalog());
  for (int i = 0; i < 2000; ++i) ASSERT_TRUE(reader.next().value().playable);
}

TEST(Records, ACsvMayBeSavedAgainByASpreadsheet) {
  const std::string csv = "id,game,name,solution,board\n1.2E+15,laser-maze,Walk,rr,S.G\n";
  for (const std::string& saved :
       {csv, "\ufeff" + replaced(csv, "\n", ",,\r\n"), "sep=;\n" + replaced(csv, ",", ";"),
        replaced(csv, ",", "\t"), "My levels,,\n,,\n" + csv + ",,,\n",
        replaced(replaced(csv, "board", R"("board")"), "S.G", R"("S.G")"),
        std::string("Board,Note,Name,Solution\nS.G,\"a,\nb\",Walk,rr")}) {
    EXPECT_EQ(as_level_file(saved), walk_level) << saved;
  }
  EXPECT_EQ(as_level_file("note;game;name;solution;board\n; a comment\n;laser-maze;Walk;rr;S.G\n"),
            walk_level);
  EXPECT_THAT(as_level_file("Name,Par,Board,Board Extra\nA,2.0,R.X/###,ids: R=4\n"),
              HasSubstr("par: 2\nids: R=4\n"));
  EXPECT_EQ(as_level_file(csv + csv), walk_level + walk_level);
}

TEST(Records, ADamagedCsvRowIsAnError) {
  const std::string heading = "name,rows,cols,board\n";
  EXPECT_THAT(findings_in(heading + "a,2,3,S.G"), ElementsAre("wrong-size@2:1"));
  EXPECT_THAT(findings_in(heading + "a,b,1,3,S.G\nc,1\n\"d,1,3,S.G\ne,1,3,S.G\n"),
              ElementsAre("unreadable-input@2:1", "unreadable-input@3:1", "unreadable-input@4:1"));
  EXPECT_THAT(findings_in(heading + "caf\xe9,1,3,S.G"), ElementsAre("not-utf8@2:1"));
}

TEST(Records, AFileNameThatIsNotUtf8LeavesEveryOutputValid) {
  const TempFolder folder;
  folder.write("in/caf\xe9.level", "S.G\n");
  for (const std::string command :
       {"import in --format jsonl", "rate in --format csv", "rate in --format jsonl", "solve in", "show in",
        "validate in --format junit", "query --format csv", "query --format jsonl"}) {
    const std::string out = run_shell("levelsmith " + command, {.folder = folder.path()}).out;
    EXPECT_THAT(out, HasSubstr("caf\ufffd.level")) << command;
    EXPECT_EQ(out.find('\xe9'), std::string::npos) << command;
  }
}

}  // namespace
}  // namespace levelsmith::test
