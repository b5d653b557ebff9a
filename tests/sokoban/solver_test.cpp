#include <fmt/core.h>
#include <gmock/gmock.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <deque>
#include <map>
#include <numeric>

#include "games/sokoban/solver/attempt.hpp"
#include "oracle/naive_sokoban.hpp"
#include "oracle/oracle.hpp"

namespace levelsmith::test {
namespace {

namespace solver = sokoban_solver;
using Naive = oracle::NaiveSokoban;

Board room_of(const std::vector<std::string>& rows) {
  return {{static_cast<int>(rows.size()), static_cast<int>(rows[0].size())},
          std::accumulate(rows.begin(), rows.end(), std::string())};
}

/// Random play from scattered boxes ends on the goals, so it can be won, unless a wall is then added.
Board played_room(Random& random) {
  const Size size{random.between(5, 7), random.between(6, 8)};
  Board board{size, std::string(size.area(), sokoban::wall)};
  std::vector<Cell> cells;
  for (int index = 0; index < size.area(); ++index) {
    if (!sokoban::is_on_edge(size, size.cell(index)) && random.chance(0.8)) cells.push_back(size.cell(index));
  }
  if (cells.size() < 8) return played_room(random);
  for (const Cell cell : cells) board.at(cell) = sokoban::floor;
  board.at(random.pick(cells)) = sokoban::player;
  cells = sokoban::room_cells(board);
  if (cells.size() < 8) return played_room(random);
  random.shuffle(cells);
  for (const Cell cell : std::span(cells).first(random.between(2, 6))) {
    if (board.at(cell) == sokoban::floor) board.at(cell) = sokoban::box;
  }
  const Naive rules{&board};
  Naive::State state = rules.start();
  for (int step = 0; step < 200; ++step) rules.play(state, {0, random.pick(all_directions)});
  if (random.chance(0.3)) {
    const Cell other = random.pick(cells);
    if (state.boxes.insert(other).second) state.boxes.erase(state.boxes.begin());
  }
  for (const Cell cell : state.boxes) board.at(cell) = sokoban::holding(sokoban::goal, board.at(cell));
  return sokoban::Room(board).starts_solved() ? played_room(random) : board;
}

/// By a breadth-first search in which a step costs nothing. Empty if there is no win.
std::optional<int> naive_fewest_pushes(const Board& board) {
  const Naive rules{&board};
  std::set<std::string> done;
  for (std::deque<std::pair<Naive::State, int>> open{{rules.start(), 0}}; !open.empty();) {
    const auto [state, pushes] = open.front();
    open.pop_front();
    if (!done.insert(Naive::key(state)).second) continue;
    for (const Direction way : all_directions) {
      Naive::State next = state;
      const Outcome outcome = rules.play(next, {0, way});
      if (outcome == Outcome::won) return pushes + 1;
      if (outcome == Outcome::playing && next.boxes == state.boxes) open.emplace_front(next, pushes);
      if (outcome == Outcome::playing && next.boxes != state.boxes) open.emplace_back(next, pushes + 1);
    }
  }
  return std::nullopt;
}

/// Each kind has to be right by itself, or the first to answer would hide another's false proof.
void expect_every_attempt_agrees(const Board& board, bool can_be_won, Random& random) {
  using Help = solver::Attempt::Help;
  const sokoban::Room room(board);
  const std::array<solver::Approach, 2> ends{{{room, false, {}}, {room, true, {}}}};
  for (const Help help : {Help::exact_order, Help::loose_order, Help::meeting}) {
    for (const int near : {0, 1}) {
      solver::Attempt attempt(ends[near], ends[1 - near], help,
                              {random.chance(0.5), random.chance(0.5), random.chance(0.5)}, random.next());
      Status status = Status::over_budget;
      while (status == Status::over_budget) status = attempt.run(50, {});
      ASSERT_EQ(status, can_be_won ? Status::solvable : Status::unsolvable);
      if (!can_be_won) continue;
      ASSERT_TRUE(oracle::wins(sokoban::game(), board, moves_of(attempt.solution(), room, ends[0].maze)));
    }
  }
}

TEST(SokobanSolver, AgreesWithTheOracleOnWinsAndPushes) {
  const char* const wanted = std::getenv("LEVELSMITH_BOARDS");
  const int count = wanted != nullptr ? std::stoi(wanted) : 150;
  Random random(1);
  int won = 0;
  for (int number = 0; number < count; ++number) {
    const Board board = played_room(random);
    SCOPED_TRACE(fmt::format("{} columns: {}", board.size.cols, board.tiles));
    const std::optional<int> pushes = naive_fewest_pushes(board);
    ASSERT_NO_FATAL_FAILURE(expect_every_attempt_agrees(board, pushes.has_value(), random));
    const Answer fewest = *sokoban::game().solve_decisions(board, {});
    ASSERT_EQ(fewest.status, pushes ? Status::solved : Status::unsolvable);
    if (!pushes) continue;
    ++won;
    EXPECT_EQ(fewest.length, *pushes);
    EXPECT_TRUE(oracle::wins(sokoban::game(), board, fewest.moves));
    const Answer any = *sokoban::game().find_win(board, {});
    EXPECT_LE(any.reached.lower_bound, *pushes);
    const Moves shorter = *sokoban::game().shorten(board, any.moves, {.max_states = 2'000});
    EXPECT_LE(shorter.size(), any.moves.size());
    EXPECT_TRUE(oracle::wins(sokoban::game(), board, shorter));
    const Budget pruned{.known_length = any.upper_bound};
    EXPECT_EQ(sokoban::game().solve(board, pruned, Want::moves)->length,
              oracle::shortest(sokoban::game(), board));
  }
  EXPECT_GT(won, count / 2);
  EXPECT_LT(won, count * 9 / 10);
}

TEST(SokobanSolver, ScoresEachHaulAsThePositionThatItMakes) {
  Random random(2);
  int splits = 0;
  for (int number = 0; number < 200; ++number) {
    const solver::Maze maze(sokoban::Room(played_room(random)), number % 2 == 0);
    solver::Layout layout(maze);
    solver::Layout after(maze);
    layout.set(maze.sources);
    layout.find_regions();
    for (const solver::Square from : maze.sources) {
      layout.join_obstacles(from);
      const std::span<const solver::Place> places =
          layout.destinations(layout.sides_in_reach(from, maze.start));
      for (const solver::Place& place : places.subspan(1)) {
        if (!layout.is_free(maze.start)) break;
        solver::Squares boxes = maze.sources;
        solver::move_box(boxes, from, place.square);
        after.set(boxes);
        after.find_regions();
        after.join_obstacles();
        ASSERT_EQ(after.region_count(), layout.region_count() - places[0].more_regions + place.more_regions);
        ASSERT_EQ(after.cut_loops(), layout.cut_loops() + place.more_cuts);
        ASSERT_EQ(after.sides_in_reach(place.square, place.square + maze.steps[place.side]), place.sides);
        splits += place.more_regions > 0 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(splits, 100);
}

TEST(SokobanSolver, LearnsOnlyTheBoxesThatADeadCorralNeeds) {
  const Board board = room_of({"#########",  //
                               "#  $  ..#",  //
                               "# $$$   #",  //
                               "#$   @  #",  //
                               "#.  ..  #",  //
                               "#########"});
  const solver::Maze maze(sokoban::Room(board), false);
  solver::Layout layout(maze);
  solver::Deadlocks deadlocks(maze, true);
  layout.set(maze.sources);
  layout.find_regions();
  ASSERT_FALSE(deadlocks.has_frozen_box(layout));
  ASSERT_FALSE(deadlocks.is_known(layout, maze.start));
  ASSERT_TRUE(deadlocks.has_dead_corral(layout, maze.start, maze.sources[1]));
  solver::Squares fewer = maze.sources;
  fewer.erase(fewer.begin() + 3);
  layout.set(fewer);
  EXPECT_TRUE(deadlocks.is_known(layout, maze.start));
  EXPECT_FALSE(deadlocks.is_known(layout, maze.floors.front())) << "from inside, the boxes can be pushed out";
}

const Board store_room = room_of({"#################",  //
                                  "#    #     #    #",  //
                                  "#    # $ $ #  ..#",  //
                                  "#  $    #    ...#",  //
                                  "## # # $$  # ...#",  //
                                  "#  $    #  # .. #",  //
                                  "# @$ #$ $$ #    #",  //
                                  "#          ######",  //
                                  "#################"});

TEST(SokobanSolver, PacksAStoreRoomTheSameWayOnAnyThreads) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 3);
  const auto find_on = [](int threads) {
    return tbb::task_arena(threads).execute([] { return *sokoban::game().find_win(store_room, {}); });
  };
  const Answer answer = find_on(1);
  ASSERT_EQ(answer.status, Status::solvable);
  EXPECT_TRUE(oracle::wins(sokoban::game(), store_room, answer.moves));
  EXPECT_EQ(find_on(3).moves, answer.moves);
  EXPECT_EQ(find_on(3).reached.states, answer.reached.states);

  const Moves shorter = *sokoban::game().shorten(store_room, answer.moves, {.max_states = 50'000});
  EXPECT_LT(shorter.size(), answer.moves.size());
  EXPECT_TRUE(oracle::wins(sokoban::game(), store_room, shorter));
}

TEST(SokobanSolver, SaysSoWhenTheBudgetRunsOut) {
  const std::atomic<bool> stop = true;
  for (const Budget& budget : {Budget{.max_states = 5}, Budget{.max_memory = 1'000}, Budget{.stop = &stop}})
    EXPECT_EQ(sokoban::game().find_win(store_room, budget)->status, Status::over_budget);
  const Answer pushes = *sokoban::game().solve_decisions(store_room, {.max_states = 3'000});
  ASSERT_EQ(pushes.status, Status::solvable);
  EXPECT_LT(pushes.reached.lower_bound, pushes.upper_bound);
}

}  // namespace
}  // namespace levelsmith::test
