#include "games/sokoban/sokoban.hpp"

#include <array>

#include "engine/game/evaluator.hpp"
#include "engine/game/ruled_playthrough.hpp"
#include "engine/game/rules_expander.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/rules.hpp"
#include "games/sokoban/solver/solver.hpp"

namespace levelsmith::sokoban {
namespace {

Declaration declare_sokoban() {
  return {
      .name = "sokoban",
      .title = "Sokoban",
      .tiles =
          {{floor, "floor", Role::empty},
           {wall, "wall", Role::wall},
           {goal, "goal", Role::goal},
           {box, "box", Role::piece, true, {0}},
           {box_on_goal, "box on a goal", Role::piece, true, {0}, goal},
           {.character = player, .noun = "player", .role = Role::player, .items = {1}, .is_unique = true},
           {player_on_goal, "player on a goal", Role::player, false, {1}, goal}},
      .items = {{"box"}, {"player"}},
      .keeps_items_in_tiles = true,
      .walled_sides = {all_directions.begin(), all_directions.end()},
      .rules = {{{"#######", "#@ $ .#", "#######"},
                 "Push every box onto a goal. Walk up, down, left or right; a step into a box pushes it one "
                 "cell. Any box may go to any goal."},
                {{"#######", "#@$$ .#", "#    .#", "#######"},
                 "You can push only one box at a time, and not into a wall."},
                {{"#######", "#$@  .#", "#  *  #", "#######"},
                 "You cannot pull, so a box in a corner stays there for good. A box on a goal can be pushed "
                 "off it again, and sometimes has to be."}},
      .mechanics = mechanics(),
      .event_names = {"push", "onto-goal", "off-goal"},
      .counts = {{"boxes", "Boxes in a Sokoban level"}},
      .symmetry = Symmetry::turns_and_mirrors,
      .max_side = max_side,
      .longest_lesson = 20,
      .stubborn_difficulty = 83,
      .is_told_by_tiles = true,
  };
}

/// Only what bears on play, in a ring of wall: the room, and any box or goal that is sealed off alone.
Board undecorated(const Board& board) {
  const std::vector<Zone> zones = zones_of(board);
  std::vector<Cell> kept;
  Enclosure enclosure;
  for (int index = 0; index < board.size.area(); ++index) {
    const bool is_unpaired = board.tiles[index] == box || board.tiles[index] == goal;
    if (zones[index] == Zone::room || (zones[index] == Zone::sealed && is_unpaired))
      enclosure.add(kept.emplace_back(board.size.cell(index)));
  }
  const Size size{enclosure.size().rows + 2, enclosure.size().cols + 2};
  Board plain{size, std::string(size.area(), wall)};
  for (const Cell cell : kept)
    plain.at({cell.row - enclosure.first.row + 1, cell.col - enclosure.first.col + 1}) = board.at(cell);
  return plain;
}

class Sokoban final : public Game {
 public:
  Sokoban() : Game(declare_sokoban()) {
    parts.notation = make_notation(*this);
    parts.inspector = make_inspector(*this);
    parts.designer = make_designer(*this);
    parts.artist = make_artist(*this);
  }

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override {
    return std::make_unique<RuledPlaythrough<Rules<Room::most_words>>>(board);
  }

  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& board) const override {
    const Room room(board);
    return with_words(room, [&](auto words) -> std::unique_ptr<AnyExpander> {
      return std::make_unique<RulesExpander<Rules<words>>>(room);
    });
  }

  [[nodiscard]] std::unique_ptr<AnyExpander> decision_expander(const Board& board) const override {
    return make_push_expander(board);
  }

  [[nodiscard]] std::optional<Answer> solve(const Board& board, const Budget& budget,
                                            Want want) const override {
    return search_pushes(board, budget, want);
  }

  [[nodiscard]] std::optional<Answer> find_win(const Board& board, const Budget& budget) const override {
    return sokoban_solver::search_any_win(board, budget);
  }

  [[nodiscard]] std::optional<Moves> shorten(const Board& board, const Moves& win,
                                             const Budget& budget) const override {
    return sokoban_solver::shorten_by_pushes(board, win, budget);
  }

  [[nodiscard]] std::optional<Answer> solve_decisions(const Board& board,
                                                      const Budget& budget) const override {
    return sokoban_solver::search_fewest_pushes(board, budget);
  }

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Board& board) const override {
    return make_evaluator(board);
  }

  [[nodiscard]] std::vector<Events> events(const Board& board, std::span<const Move> moves) const override {
    return Rules<Room::most_words>(board).events(moves);
  }

  [[nodiscard]] std::span<const FileFormat* const> formats() const override {
    static const std::array own{&xsb_format(), &slc_format()};
    return own;
  }

  [[nodiscard]] Board canonical(const Board& board) const override {
    return Game::canonical(undecorated(board));
  }
};

}  // namespace

const Game& game() {
  static const Sokoban sokoban;
  return sokoban;
}

}  // namespace levelsmith::sokoban
