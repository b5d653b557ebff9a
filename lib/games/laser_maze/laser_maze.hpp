#pragma once

#include <optional>

#include "engine/game/game.hpp"

namespace levelsmith {

namespace laser_maze {

// A board has tiles only. Turrets are the arrows of `arrow_of`. In a position reached by play, the start
// tile marks the player, and hides the goal once the player stands on it.
inline constexpr char floor = '.';
inline constexpr char wall = '#';
inline constexpr char start = 'S';
inline constexpr char goal = 'G';

inline constexpr int max_side = 1000;

/// Empty for a tile that is no turret.
constexpr std::optional<Direction> turret_facing(char tile) {
  for (const Direction direction : all_directions) {
    if (tile == arrow_of(direction)) return direction;
  }
  return std::nullopt;
}

constexpr bool is_open(char tile) {
  return tile == floor || tile == start || tile == goal;
}

struct Engines;

}  // namespace laser_maze

class LaserMaze final : public Game {
 public:
  using Engines = laser_maze::Engines;

  [[nodiscard]] std::string_view name() const override { return "laser-maze"; }
  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override;
  [[nodiscard]] Board canonical(const Board& board) const override;
  [[nodiscard]] const Notation& notation() const override;
  [[nodiscard]] const Inspector& inspector() const override;
  [[nodiscard]] const Critic& critic() const override;
  [[nodiscard]] const Designer& designer() const override;
  [[nodiscard]] const Artist& artist() const override;
};

}  // namespace levelsmith
