// Games that are made at run time go through the commands' own code, two of them in one process and one
// database.
#include "engine/game/catalog.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "catalog/lamps.hpp"
#include "cli/program.hpp"
#include "engine/game/notation.hpp"
#include "games/registry.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

class AddedGames : public testing::Test {
 protected:
  std::string run(const std::vector<std::string>& arguments) {
    testing::internal::CaptureStdout();
    const cli::ExitCode status = cli::run_arguments(arguments, catalog);
    std::string printed = testing::internal::GetCapturedStdout();
    EXPECT_EQ(status, cli::ExitCode::done) << arguments.front();
    return printed;
  }

  std::vector<nlohmann::json> records(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--format", "jsonl"});
    std::vector<nlohmann::json> parsed;
    for (const std::string& line : lines_of(run(arguments))) parsed.push_back(nlohmann::json::parse(line));
    return parsed;
  }

  Catalog catalog = built_in_games();
  const Game& near = catalog.add(std::make_shared<lamps::LampGame>("near", 0));
  const Game& far = catalog.add(std::make_shared<lamps::LampGame>("far", 1));
  TempFolder folder;
  std::string database = folder.file("both.db");
  std::string levels = folder.write("two.level", "game: near\np_o\n_Wo\n\ngame: far\np_o\n_Wo\n");
};

TEST_F(AddedGames, EachSolvesAndRatesByItsOwnRules) {
  const auto rated = records({"rate", levels});
  ASSERT_EQ(rated.size(), 2);
  EXPECT_EQ(rated[0]["solution"], "xrrxdx");
  EXPECT_EQ(rated[1]["solution"], "xrrx");
  EXPECT_NE(rated[0]["id"], rated[1]["id"]);
  // Five cells to stand in, and every set of flames but the winning one.
  EXPECT_EQ(rated[0]["states"], 5 * 7);
  EXPECT_TRUE(rated[0]["difficulty"].is_number());
  EXPECT_THAT(rated[0]["tags"], testing::Contains("needs-switch"));
  EXPECT_EQ(rated[0]["entities"].size(), 5);
  EXPECT_EQ(records({"solve", levels}).at(1)["length"], 4);
  EXPECT_THAT(run({"explain", levels}), testing::HasSubstr("action"));
}

TEST_F(AddedGames, TurnedBoardsHaveOneIdAndOthersDoNot) {
  const auto solved =
      records({"solve", "--game", "near", folder.write("ids.level", "p_o\n_Wo\n\noo\n_W\np_\n\nP_o\n_Wo\n")});
  EXPECT_EQ(solved.at(0)["id"], solved.at(1)["id"]);
  EXPECT_NE(solved.at(0)["id"], solved.at(2)["id"]);
}

TEST_F(AddedGames, TheActionIsTypedLikeAnyMove) {
  const Board board = filled_board(near.about(), {1, 1}, 'p');
  const Moves moves{{0, lamps::action}, {0, Direction::right}, {0, Direction::right}, {0, lamps::action}};
  for (const char* typed : {"xrrx", "X R R X", "action, 2 right, action"})
    EXPECT_EQ(near.notation().read_moves(board, typed).moves, moves) << typed;
  EXPECT_EQ(near.notation().read_moves(board, "q").error, "a move is u, d, l, r or x, or its word or arrow");
  run({"validate", "--strict", folder.write("solved.level", "game: far\nsolution: xrrx\np_o\n_Wo\n")});
}

TEST_F(AddedGames, AreDrawnWithEveryPieceOfACell) {
  run({"show", folder.write("one.level", "game: near\nq_o\n"), "--no-caption", "--out",
       folder.file("one.svg")});
  const std::string picture = read_file(folder.file("one.svg"));
  for (const char* colour : {"rgb(0%,100%,0%)", "rgb(100%,0%,0%)", "rgb(0%,0%,100%)"})
    EXPECT_THAT(picture, testing::HasSubstr(colour));
}

TEST_F(AddedGames, ShareADatabaseAndAPack) {
  std::set<std::string> made;
  for (const char* game : {"near", "far"}) {
    for (const auto& level : records({"generate", "--game", game, "--tag", "needs-switch", "--length", "6..",
                                      "--count", "4", "--seed", "1", "--db", database}))
      made.insert(level["id"].get<std::string>());
  }
  for (const auto& level : records({"import", levels, "--db", database}))
    made.insert(level["id"].get<std::string>());
  EXPECT_EQ(made.size(), 10);

  const std::vector<nlohmann::json> stored = records({"query", "--db", database});
  const auto solved =
      records({"solve", folder.write("stored.level", run({"query", "--db", database, "--format", "level"}))});
  ASSERT_EQ(solved.size(), made.size());
  for (std::size_t i = 0; i < solved.size(); ++i) {
    EXPECT_TRUE(made.contains(solved[i]["id"]));
    for (const char* field : {"id", "game", "board", "length", "solution"})
      EXPECT_EQ(solved[i][field], stored.at(i)[field]);
  }
  EXPECT_EQ(records({"query", "--db", database, "--game", "far"}).size(), 5);

  run({"pack", levels, "--db", database, "--name", "p", "--out", folder.file("p.html"), "--out",
       folder.file("p.pdf")});
  EXPECT_THAT(read_file(folder.file("p.html")), testing::HasSubstr(R"({"actor":0,"direction":4})"));
  EXPECT_EQ(records({"pack", "--from", "p", "--db", database}).size(), 2);
  EXPECT_EQ(records({"pack", "--game", "far", "--count", "3", "--db", database}).size(), 3);
}

TEST_F(AddedGames, AreUnknownToAnotherCatalog) {
  Catalog plain = built_in_games();
  EXPECT_EQ(cli::run_arguments(std::vector<std::string>{"solve", levels}, plain), cli::ExitCode::bad_input);
}

TEST(Catalog, KeepsOneGameOfANameAndEveryListThatItGave) {
  Catalog catalog;
  const Game& first = catalog.add(std::make_shared<lamps::LampGame>("0", 0));
  const Games early = catalog.games();
  for (int name = 0; name < 20; ++name)
    catalog.add(std::make_shared<lamps::LampGame>(std::to_string(name), 0));
  EXPECT_EQ(catalog.games().size(), 20);
  EXPECT_EQ(catalog.find("0"), &first);
  EXPECT_THAT(early, testing::ElementsAre(&first));
}

}  // namespace
}  // namespace levelsmith::test
