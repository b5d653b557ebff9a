#include "games/laser_maze/laser_maze.hpp"

#include "engine/game/evaluator.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/ruled_playthrough.hpp"
#include "engine/game/rules_expander.hpp"
#include "games/laser_maze/flood.hpp"
#include "games/laser_maze/rules.hpp"
#include "games/laser_maze/small_maze.hpp"

namespace levelsmith::laser_maze {

namespace {

Declaration declare_maze() {
  return {
      .name = "laser-maze",
      .title = "Laser Maze",
      .tiles = {{floor, "floor", Role::empty},
                {wall, "wall", Role::wall},
                {'^', "turret", Role::hazard, true, {0}},
                {'>', "turret", Role::hazard, true, {1}},
                {'v', "turret", Role::hazard, true, {2}},
                {'<', "turret", Role::hazard, true, {3}},
                {.character = start, .noun = "start", .role = Role::player, .items = {4}, .is_unique = true},
                {.character = goal, .noun = "goal", .role = Role::goal, .is_unique = true}},
      .items = {{"turret", Direction::up},
                {"turret", Direction::right},
                {"turret", Direction::down},
                {"turret", Direction::left},
                {"start"}},
      .keeps_items_in_tiles = true,
      .rules = {{{"..#..G", "S.#.#.", "....#."},
                 "Walk the robot to the flag, one step up, down, left or right at a time. Walls and turrets "
                 "are in the way, and you cannot wait."},
                {{"......", ".^..#G", "S....."},
                 "Turrets are drawn as they face before your first step. After each step, every turret turns "
                 "a quarter clockwise, and then fires."},
                {{"......", ".>..#G", ".S...."},
                 "A beam runs until it meets a wall or a turret. If it touches you, you lose, even on the "
                 "flag. Stepping back and forth is often the way to let it pass."}},
      .mechanics = {{.tag = "needs-revisit",
                     .proof = needs_revisit,
                     .meaning = "the player stands on some cell twice"}},
      .event_names = {"wait"},
      // A mirror would reverse the turrets' spin.
      .symmetry = Symmetry::turns,
      .usual_size = {10, 10},
      .max_side = max_side,
      .weights = {{2.5, 4.5, 11, 3, 3, 4}},
      .is_told_by_tiles = true,
  };
}

class LaserMaze final : public Game {
 public:
  LaserMaze() : Game(declare_maze()) {
    parts.inspector = make_inspector(*this);
    parts.designer = make_designer(*this);
    parts.artist = make_artist(*this);
  }

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override {
    return std::make_unique<RuledPlaythrough<Rules>>(board);
  }

  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& board) const override {
    return std::make_unique<RulesExpander<Rules>>(board);
  }

  /// The flood counts no states, so it runs only where the budget surely covers it.
  [[nodiscard]] std::optional<Answer> solve(const Board& board, const Budget& budget,
                                            Want want) const override {
    if (Flood::most_states(board.size) > budget.max_states ||
        Flood::most_bytes(board.size) > budget.max_memory)
      return std::nullopt;
    if (want == Want::length && is_small(board.size))
      return proved_answer(shortest_in_small_maze(board).value_or(0), 0);
    thread_local Flood flood;
    Moves moves;
    const int length = flood.shortest(board, want == Want::moves ? &moves : nullptr).value_or(0);
    return proved_answer(length, 0, std::move(moves));
  }

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Board& board) const override {
    return make_evaluator(board);
  }

  /// A step straight back is how one waits for a beam.
  [[nodiscard]] std::vector<Events> events(const Board& board, std::span<const Move> moves) const override {
    std::vector<Events> waits = Game::events(board, moves);
    for (std::size_t i = 1; i < waits.size(); ++i)
      waits[i] = direction_of(moves[i]) == opposite(direction_of(moves[i - 1])) ? 1 : 0;
    return waits;
  }
};

}  // namespace

const Game& game() {
  static const LaserMaze maze;
  return maze;
}

}  // namespace levelsmith::laser_maze
