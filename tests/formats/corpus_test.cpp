#include <sstream>

#include "engine/game/playthrough.hpp"
#include "formats/reading.hpp"
#include "games/snakebird/formats/formats.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

struct ListedLink {
  std::string file;
  bool is_fork = false;
  std::string replay_moves;
};

std::vector<ListedLink> listed_links() {
  std::vector<ListedLink> links;
  for (const std::string& line : lines_of(read_file(corpus_path("snakefall/index.tsv")))) {
    std::vector<std::string> fields;
    std::istringstream stream(line);
    for (std::string field; std::getline(stream, field, '\t');) fields.push_back(field);
    if (fields.at(0) != "file")
      links.push_back({corpus_path("snakefall") / fields[0], fields.at(3) == "fork", fields.at(4)});
  }
  EXPECT_FALSE(links.empty());
  return links;
}

TEST(SnakefallCorpus, EveryListedReplayWins) {
  SKIP_WITHOUT_CORPUS();
  for (const ListedLink& link : listed_links()) {
    if (link.is_fork || link.replay_moves.empty()) continue;
    const Level level = parse_level(read_file(link.file));
    const Replay played = replay(*level.game, level.board, level.given_solution.value());
    EXPECT_TRUE(played.wins()) << link.file;
    EXPECT_EQ(std::to_string(played.moves_tried), link.replay_moves) << link.file;
  }
}

TEST(SnakefallCorpus, ForksAreRefusedNamingTheTile) {
  SKIP_WITHOUT_CORPUS();
  for (const ListedLink& link : listed_links()) {
    if (!link.is_fork) continue;
    EXPECT_THAT(first_message(read_file(link.file)),
                testing::ContainsRegex("the tile '.' \\([a-z ]+\\).* a fork"));
  }
}

TEST(SnakefallCorpus, LinksSurviveALevelFileAndADatabase) {
  SKIP_WITHOUT_CORPUS();
  std::string published;
  std::vector<std::string> expected;
  for (const ListedLink& link : listed_links()) {
    if (link.is_fork) continue;
    published += read_file(link.file) + "\n\n";
    expected.push_back(snakebird::snakefall_link(parse_level(read_file(link.file))));
  }
  const ProgramResult result = run_shell(
      "levelsmith convert --to level >all.level && { levelsmith import all.level --max-states 200 >&2; "
      "levelsmith query --format level | levelsmith convert --to snakefall; }",
      {.input = published});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(lines_of(result.out), testing::UnorderedElementsAreArray(expected));
}

TEST(SnakefallCorpus, CornerCasesGetAVerdict) {
  SKIP_WITHOUT_CORPUS();
  const ProgramResult result =
      run_shell(fmt::format("levelsmith validate '{}'/{{09[5-9],100}}-* --max-states 20000 --format jsonl",
                            corpus_path("snakefall").string()));
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(lines_of(result.out).size(), 6);
}

TEST(SolverCorpus, EveryFileReadsWithoutAnErrorAndSurvivesALevelFile) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& file : std::filesystem::directory_iterator(corpus_path("snakebirdsolver"))) {
    if (file.path().extension() != ".txt") continue;
    const Entry entry = read_entries(read_file(file.path())).at(0);
    ASSERT_FALSE(has_errors(entry.diagnostics)) << file;
    EXPECT_TRUE(parse_level(level_text(entry.level)).board == entry.level.board) << file;
  }
}

}  // namespace
}  // namespace levelsmith::test
