#pragma once

#include <optional>

#include "engine/game/game.hpp"

namespace levelsmith::laser_maze {

// A board has tiles only. Turrets are the arrows of `arrow_of`. In a position reached by play, the start
// tile marks the player, and hides the goal once the player stands on it.
inline constexpr char floor = '.';
inline constexpr char wall = '#';
inline constexpr char start = 'S';
inline constexpr char goal = 'G';

inline constexpr int max_side = 1000;

constexpr bool is_open(char tile) {
  return tile == floor || tile == start || tile == goal;
}

const Game& game();

// The parts that replace the defaults.
std::shared_ptr<const Inspector> make_inspector(const Game& game);
std::shared_ptr<const Designer> make_designer(const Game& game);
std::shared_ptr<const Artist> make_artist(const Game& game);
std::unique_ptr<Evaluator> make_evaluator(const Board& board);

/// Whether it can be proved that every solution stands on some cell twice. The question is a hard one in
/// general, so a level that would take too long gets no for an answer.
bool needs_revisit(const SolvedGraph& solved);

}  // namespace levelsmith::laser_maze
