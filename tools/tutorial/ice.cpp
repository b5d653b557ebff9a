// The game of docs/adding-a-game.md. A skater slides until a rock or the edge is in the way, and has to come
// to a stop on the flag.
#include "engine/game/tile_game.hpp"
#include "games/registry.hpp"

namespace levelsmith {

namespace {

constexpr char ice = '.';
constexpr char rock = '#';
constexpr char hole = 'O';
constexpr char skater = 'P';
constexpr char flag = 'F';

Declaration declare_ice() {
  return {
      .name = "ice",
      .title = "Ice",
      .tiles =
          {{ice, "ice", Role::empty},
           {rock, "rock", Role::wall},
           {hole, "hole", Role::hazard},
           {.character = skater, .noun = "skater", .role = Role::player, .items = {0}, .is_unique = true},
           {.character = flag, .noun = "flag", .role = Role::goal, .is_unique = true}},
      .items = {{"skater"}},
      .keeps_items_in_tiles = true,
      .rules = {{{"P...#.", "......", ".O.F.."},
                 "You slide until a rock or the edge stops you. Come to a stop on the flag, and keep out of "
                 "the holes."}},
      .symmetry = Symmetry::turns_and_mirrors,
  };
}

Step slide(TileState& state, Direction direction) {
  const Board& board = state.board;
  const auto is_free = [&](Cell cell) { return board.size.contains(cell) && board.at(cell) != rock; };
  if (!is_free(neighbour(state.player, direction))) return {Outcome::refused, "there is no room to slide"};
  while (is_free(neighbour(state.player, direction))) {
    state.player = neighbour(state.player, direction);
    if (board.at(state.player) == hole) return {Outcome::lost, "the skater falls into a hole"};
  }
  return {board.at(state.player) == flag ? Outcome::won : Outcome::playing};
}

}  // namespace

/// This list takes the place of lib/games/registry.cpp, so the program has this game alone.
Games all_games() {
  static const TileGame<slide> game(declare_ice());
  static const Game* const only = &game;
  return {&only, 1};
}

}  // namespace levelsmith
