#include "games/sokoban/sokoban.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "engine/game/designer.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/game/notation.hpp"
#include "engine/graph/expander.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "engine/rating/rater.hpp"
#include "formats/write/level_file.hpp"
#include "games/sokoban/matching.hpp"
#include "games/sokoban/room.hpp"
#include "oracle/oracle.hpp"
#include "oracle/wild_boards.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Game& warehouse() {
  return sokoban::game();
}

Board board_of(const std::vector<std::string>& rows) {
  return {{static_cast<int>(rows.size()), static_cast<int>(rows[0].size())},
          std::accumulate(rows.begin(), rows.end(), std::string())};
}

Board mirrored_in_the_diagonal(const Board& board) {
  Board other{{board.size.cols, board.size.rows}, board.tiles};
  for (int index = 0; index < board.size.area(); ++index)
    other.at({board.size.cell(index).col, board.size.cell(index).row}) = board.tiles[index];
  return other;
}

/// Drawn boards after one edit, so that some cannot be solved.
std::vector<Board> designed_boards(int count, Size size, Range<int> boxes) {
  BoardSpec spec{FreeCells(size), {boxes}};
  warehouse().designer().complete(spec, {});
  Random random(1);
  std::vector<Board> boards;
  for (Board board; std::ssize(boards) < count;) {
    if (warehouse().designer().draw(spec, random, board) &&
        warehouse().designer().mutate(spec, random, board))
      boards.push_back(board);
  }
  return boards;
}

std::vector<std::string> mechanics_of(const Board& board) {
  std::vector<std::string> tags = Rater().rate(warehouse(), board, {}).tags;
  std::erase_if(tags, [](const std::string& tag) {
    return std::ranges::count(warehouse().about().mechanics, tag, &Mechanic::tag) == 0;
  });
  return tags;
}

const Board open_room =
    board_of({"###########", "#         #", "# $ $ $ $ #", "#         #", "# $ $@$ $ #", "#         #",
              "# $ $ $ $ #", "#         #", "#...... ..#", "#....     #", "###########"});

TEST(SokobanSearch, AgreesWithTheSearchByStepsOnDesignedLevels) {
  int solved = 0;
  Solver solver;
  for (const Board& board : designed_boards(30, {8, 7}, {2, 3})) {
    SCOPED_TRACE(board_text(warehouse(), board));
    const Answer answer = solver.solve(warehouse(), board, {});
    EXPECT_EQ(answer.length, oracle::shortest(warehouse(), board).value_or(0));
    EXPECT_EQ(oracle::wins(warehouse(), board, answer.moves), answer.status == Status::solved);
    solved += answer.status == Status::solved ? 1 : 0;
  }
  EXPECT_GT(solved, 10);
  EXPECT_LT(solved, 30);
}

TEST(SokobanSearch, FindsThePlayersRecordOfEachSmallPublishedLevel) {
  SKIP_WITHOUT_CORPUS();
  std::map<std::string, std::string> records;
  for (const std::string& line : lines_of(read_file(corpus_path("sokoban/players.tsv"))))
    records[line.substr(0, line.find('\t'))] = line.substr(line.rfind('\t') + 1);
  int solved = 0;
  for (const Entry& entry : read_entries(read_file(corpus_path("sokoban/levels.xsb")))) {
    const Answer answer = Solver().solve(warehouse(), entry.level.board, {.max_states = 3000});
    if (answer.status == Status::over_budget) continue;
    EXPECT_EQ(std::to_string(answer.length), records.at(entry.level.name)) << entry.level.name;
    ++solved;
  }
  EXPECT_GT(solved, 290);
}

TEST(SokobanSearch, KeepsToItsBudgetsAndReportsProgress) {
  const Answer cramped = Solver().solve(warehouse(), open_room, {.max_memory = 1 << 20});
  EXPECT_EQ(cramped.status, Status::over_budget);
  EXPECT_LT(cramped.reached.memory_bytes, 1.1 * (1 << 20));
  EXPECT_GT(cramped.reached.lower_bound, 12);

  std::atomic<bool> stop = false;
  const Budget watched{.stop = &stop,
                       .on_progress = [&](const SearchProgress& /*progress*/) { stop = true; }};
  EXPECT_EQ(Solver().solve(warehouse(), open_room, watched).status, Status::over_budget);
  EXPECT_TRUE(stop);
}

TEST(SokobanMatching, IsTheBestOfAllPairings) {
  const sokoban::Room room(
      board_of({"########", "#@ .   #", "# $ $# #", "#. $ . #", "# $#$  #", "# .  . #", "########"}));
  const sokoban::Bitboards<1> bitboards(room);
  sokoban::Matching matching(room, bitboards);
  std::vector<int> spots;
  bitboards.alive.for_each([&](int spot) { spots.push_back(spot); });
  std::vector<int> goals;
  bitboards.goals.for_each([&](int spot) { goals.push_back(spot); });
  const auto distance = [&](int spot, int goal) {
    int pushes = 0;
    for (auto near = sokoban::only<1>(goal); !near.test(spot) && pushes < matching.unreachable(); ++pushes)
      near |= bitboards.pulled(near);
    return pushes;
  };
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    random.shuffle(spots);
    Bits<1> boxes;
    std::map<std::pair<int, int>, int> distances;
    for (std::size_t box = 0; box < goals.size(); ++box) {
      boxes.set(spots[box]);
      for (const int goal : goals) distances[{spots[box], goal}] = distance(spots[box], goal);
    }
    int least = INT32_MAX;
    do {
      int total = 0;
      for (std::size_t box = 0; box < goals.size(); ++box) total += distances[{spots[box], goals[box]}];
      least = std::min(least, total);
    } while (std::ranges::next_permutation(goals).found);
    ASSERT_EQ(matching.pushes(boxes), least);
  }
}

TEST(SokobanMatching, OnePushLowersItByOneAtMost) {
  Random random(2);
  Solver solver;
  int falls = 0;
  for (int round = 0; round < 300; ++round) {
    const Board board = oracle::wild_board(warehouse(), random);
    const StateGraph& graph = solver.explore(*warehouse().decision_expander(board), {.max_states = 600});
    std::vector<std::uint32_t> looks(graph.state_count);
    warehouse().evaluator(board)->evaluate(graph.key_of(0).data(), graph.key_of(0).size(), looks);
    for (std::uint32_t state = 0; state < graph.expanded(); ++state) {
      // A look is one more than the matching.
      ASSERT_TRUE(graph.moves[state].winning == 0 || looks[state] == 2) << board_text(warehouse(), board);
      for (const std::uint32_t next : graph.successors(state)) {
        ASSERT_LE(looks[state], looks[next] + 1) << board_text(warehouse(), board);
        falls += looks[next] < looks[state] ? 1 : 0;
      }
    }
  }
  EXPECT_GT(falls, 300);
}

TEST(SokobanPushGraph, HasAWinJustWhenTheLevelHasOne) {
  Random random(3);
  Rater rater;
  for (int count = 0; count < 500; ++count) {
    const Board board = oracle::wild_board(warehouse(), random);
    ASSERT_EQ(rater.score(warehouse(), board, {}).status, rater.solver().solve(warehouse(), board, {}).status)
        << board_text(warehouse(), board);
  }
}

TEST(SokobanPushGraph, LosesNoPushOfAPositionWithMoreThanThirtyTwo) {
  const Board board =
      board_of({"###########", "#.       .#", "#         #", "#  $ $ $  #", "#.       .#", "#  $ $ $  #",
                "#.  @ .  .#", "#  $ $ $  #", "#         #", "#.       .#", "###########"});
  Solver solver;
  const StateGraph& graph = solver.explore(*warehouse().decision_expander(board), {.max_states = 2000});
  const std::uint32_t rest = graph.successors(0).back();
  EXPECT_EQ(graph.successors(0).size() - 1 + graph.successors(rest).size(), 4 * 9);
}

TEST(SokobanPushGraph, APathOfPushesIsFollowedToAWin) {
  Solver solver;
  GraphAnalysis analysis;
  for (const Board& board : designed_boards(20, {7, 9}, {1, 3})) {
    const StateGraph& graph = solver.explore(*warehouse().decision_expander(board), {});
    analysis.analyse(graph);
    if (!analysis.length()) continue;
    const auto playthrough = warehouse().play(board);
    const auto evaluator = warehouse().evaluator(board);
    Moves moves;
    for (const std::uint32_t state : analysis.shortest_path(graph))
      evaluator->follow(*playthrough, graph.key_of(state), moves);
    evaluator->follow(*playthrough, {}, moves);
    EXPECT_TRUE(oracle::wins(warehouse(), board, moves));
    EXPECT_EQ(warehouse().notation().solution_counts(board, moves).at(0).value, analysis.length());
  }
}

TEST(SokobanRating, IsTheSameForAMirroredOrRedecoratedCopy) {
  Rater rater;
  for (const Board& board : designed_boards(20, {8, 8}, {2, 3})) {
    const Rating rating = rater.rate(warehouse(), board, {});
    for (const Board& copy : {mirrored_in_the_diagonal(board), warehouse().canonical(board)}) {
      const Rating other = rater.rate(warehouse(), copy, {});
      EXPECT_EQ(other.difficulty, rating.difficulty);
      EXPECT_EQ(other.tags, rating.tags);
    }
  }
  EXPECT_EQ(level_id(warehouse(), board_of({"##### $", "#@$.# .", "#####  "})),
            level_id(warehouse(), board_of({"#####", "#.$@#", "#####"})));
}

TEST(SokobanTags, EachIsGivenToItsOwnIdea) {
  EXPECT_THAT(mechanics_of(board_of({"#######", "#.$@$.#", "#######"})), IsEmpty());
  // One box is in the way to the other.
  EXPECT_THAT(mechanics_of(board_of({"######", "#@$ .#", "###$##", "###.##", "######"})),
              ElementsAre("goal-order"));
  // Passing over a goal is leaving it, but not if the next cell is a goal too.
  EXPECT_THAT(mechanics_of(board_of({"########", "#@$.  .#", "### $ ##", "###   ##", "########"})),
              testing::Contains("off-goal"));
  EXPECT_THAT(mechanics_of(board_of({"#######", "#@ $..#", "# $   #", "#     #", "#######"})),
              testing::Not(testing::Contains("off-goal")));
  // The box that starts on its goal has to make way, but can be put back at once.
  EXPECT_THAT(
      mechanics_of(board_of({"########", "####   #", "#@ *   #", "#####$##", "#####.##", "########"})),
      ElementsAre("off-goal"));
}

/// Whether some solution pushes each box in one run, by trying every walk of pushes with the boxes told
/// apart.
bool is_solved_box_by_box(const Board& start) {
  using Try = std::tuple<std::string, Cell, std::set<Cell>>;
  std::set<Try> seen{{start.tiles, {}, {}}};
  for (std::vector<Try> waiting(seen.begin(), seen.end()); !waiting.empty();) {
    const auto [tiles, in_hand, finished] = waiting.back();
    waiting.pop_back();
    const Board board{start.size, tiles};
    for (const Direction way : all_directions) {
      const auto playthrough = warehouse().play(board);
      const Cell next = neighbour(board.size.cell(static_cast<int>(tiles.find_first_of("@+"))), way);
      const Outcome outcome = playthrough->play({0, way}).outcome;
      if (outcome == Outcome::refused || finished.contains(next)) continue;
      if (outcome == Outcome::won) return true;
      Try after{playthrough->position().tiles, in_hand, finished};
      if (sokoban::has_box(board.at(next))) {
        if (next != in_hand) std::get<2>(after).insert(in_hand);
        std::get<1>(after) = neighbour(next, way);
      }
      if (seen.insert(after).second) waiting.push_back(after);
    }
  }
  return false;
}

TEST(SokobanTags, ParkingIsWhatAStepByStepSearchFinds) {
  std::map<bool, int> counts;
  Rater rater;
  for (const Board& board : designed_boards(50, {7, 7}, {2, 2})) {
    if (rater.score(warehouse(), board, {}).status != Status::solved) continue;
    const bool has_tag = rater.has_tag(warehouse(), board, "parking");
    EXPECT_NE(has_tag, is_solved_box_by_box(board)) << board_text(warehouse(), board);
    ++counts[has_tag];
  }
  EXPECT_EQ(counts.size(), 2);
}

TEST(SokobanMoves, AreReadInEitherCaseAndWithRunLengths) {
  const Board board = board_of({"########", "#@ $ . #", "#      #", "########"});
  const Notation& notation = warehouse().notation();
  for (const char* text : {"durRR", "DUrrr", "du3r", "du\r\nr2(R)", "down, up, right, right, right"})
    EXPECT_EQ(notation.write_moves(board, notation.read_moves(board, text).moves), "durRR") << text;
  for (const char* text : {"2(rr", "rr)", "0r", "9999(9999r)", "rx"})
    EXPECT_NE(notation.read_moves(board, text).error, "") << text;
}

TEST(SokobanMoves, HaveTheirEvents) {
  const Board board = board_of({"########", "#@ $.  #", "# $  . #", "########"});
  using sokoban::pushes_box;
  EXPECT_THAT(warehouse().events(board, warehouse().notation().read_moves(board, "rrrrr").moves),
              ElementsAre(0, pushes_box | sokoban::pushes_onto_goal, pushes_box | sokoban::pushes_off_goal,
                          pushes_box));
}

TEST(SokobanCommands, GivePushesBesideTheLength) {
  const TempFolder folder;
  folder.write("a.level", "#######\n#@ $ .#\n#######\n\n#####\n#@$.#\n#####\n");
  const auto run = [&](const std::string& script) {
    return run_shell(script, {.folder = folder.path()}).out;
  };
  EXPECT_THAT(run("levelsmith solve a.level"), HasSubstr("3 moves, 2 pushes: rRR"));
  EXPECT_THAT(run("levelsmith solve a.level"), HasSubstr("1 move, 1 push: R"));
  for (const char* command :
       {"solve a.level", "rate a.level", "import a.level >/dev/null && levelsmith query"})
    EXPECT_THAT(run(std::string("levelsmith ") + command + " --format jsonl"),
                HasSubstr(R"("solution":"rRR","pushes":2)"));
}

TEST(SokobanCommands, GenerateKeepsToATemplateAndTheBoxesAskedFor) {
  const TempFolder folder;
  folder.write("store.level", "game: sokoban\n########\n#..????#\n#??????#\n#??????#\n#?????@#\n########\n");
  const ProgramResult made = run_shell("levelsmith generate --template store.level --count 4 --format jsonl",
                                       {.folder = folder.path()});
  ASSERT_EQ(lines_of(made.out).size(), 4) << made.err;
  for (const std::string& line : lines_of(made.out)) {
    const auto rows = nlohmann::json::parse(line)["board"].get<std::vector<std::string>>();
    EXPECT_TRUE(rows[1].starts_with("#..") && rows[4].ends_with("@#")) << line;
    EXPECT_EQ(std::ranges::count_if(board_of(rows).tiles, sokoban::has_box), 2);
  }
  EXPECT_THAT(run_levelsmith({"generate", "--game", "sokoban", "--size", "5x5", "--boxes", "4"}).err,
              HasSubstr("--boxes must be from 1 to 3"));
}

TEST(SokobanCommands, ABoardThatHasNoPlayerYetHasZones) {
  using enum sokoban::Zone;
  EXPECT_THAT(sokoban::zones_of(board_of({"#$", " #"})), ElementsAre(masonry, sealed, sealed, masonry));
}

}  // namespace
}  // namespace levelsmith::test
