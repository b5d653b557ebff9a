#pragma once

#include "engine/game/game.hpp"

namespace levelsmith::sokoban {

// A board has tiles only, and its rows are padded with floor.
inline constexpr char floor = ' ';
inline constexpr char wall = '#';
inline constexpr char goal = '.';
inline constexpr char box = '$';
inline constexpr char box_on_goal = '*';
inline constexpr char player = '@';
inline constexpr char player_on_goal = '+';
inline constexpr std::string_view all_but_walls = " .$*@+";

inline constexpr int max_side = 60;
/// Of the rectangle around the floor that the player can reach.
inline constexpr int max_floor_area = 1450;
inline constexpr int max_boxes = 250;

constexpr bool has_box(char tile) {
  return tile == box || tile == box_on_goal;
}
constexpr bool has_player(char tile) {
  return tile == player || tile == player_on_goal;
}
constexpr bool has_goal(char tile) {
  return tile == goal || tile == box_on_goal || tile == player_on_goal;
}

/// The tile less its goal.
constexpr char content_of(char tile) {
  if (has_box(tile)) return box;
  if (has_player(tile)) return player;
  return tile == goal ? floor : tile;
}

/// The tile once `content`, which is floor, a box or the player, has taken the place of what stood on it.
constexpr char holding(char tile, char content) {
  if (!has_goal(tile)) return content;
  if (content == floor) return goal;
  return content == box ? box_on_goal : player_on_goal;
}

// The bits of `Events`.
inline constexpr Events pushes_box = 1;
inline constexpr Events pushes_onto_goal = 2;
inline constexpr Events pushes_off_goal = 4;

/// A push from one goal to the next is neither onto the goals nor off them.
constexpr Events events_of_push(bool from_goal, bool to_goal) {
  if (from_goal == to_goal) return pushes_box;
  return pushes_box | (to_goal ? pushes_onto_goal : pushes_off_goal);
}

const Game& game();

// The parts that replace the defaults.
std::shared_ptr<const Notation> make_notation(const Game& game);
std::shared_ptr<const Inspector> make_inspector(const Game& game);
std::shared_ptr<const Designer> make_designer(const Game& game);
std::shared_ptr<const Artist> make_artist(const Game& game);
std::unique_ptr<AnyExpander> make_push_expander(const Board& board);
std::unique_ptr<Evaluator> make_evaluator(const Board& board);
Answer search_pushes(const Board& board, const Budget& budget, Want want);
std::vector<Mechanic> mechanics();

}  // namespace levelsmith::sokoban
