#pragma once

#include "engine/game/game.hpp"

namespace levelsmith {

namespace snakebird {

// Birds, blocks and fruit are pieces, and may lie over an exit or a portal. A bird's colour is its id mod 4:
// red, green, blue, yellow.
inline constexpr char air = '.';
inline constexpr char ground = '#';
inline constexpr char spike = '|';
inline constexpr char exit = 'X';
inline constexpr char portal = 'O';
inline constexpr char water = '~';

inline constexpr int max_side = 64;
inline constexpr int max_birds = 8;
inline constexpr int max_fruit = 128;
inline constexpr int max_blocks = 64;

struct Engines;

}  // namespace snakebird

/// The contest's rules: no pushing, blocks, portals or water.
class Snakebird : public Game {
 public:
  using Engines = snakebird::Engines;

  [[nodiscard]] virtual bool is_classic() const { return false; }

  [[nodiscard]] std::string_view name() const override { return "snakebird"; }
  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override;
  [[nodiscard]] std::unique_ptr<Heuristic> heuristic(const Board& board) const override;
  [[nodiscard]] Board canonical(const Board& board) const override;
  [[nodiscard]] const Notation& notation() const override;
  [[nodiscard]] const Inspector& inspector() const override;
  [[nodiscard]] const Critic& critic() const override;
  [[nodiscard]] const Designer& designer() const override;
  [[nodiscard]] const Artist& artist() const override;
};

/// The commercial game's rules.
class SnakebirdClassic final : public Snakebird {
 public:
  [[nodiscard]] bool is_classic() const override { return true; }
  [[nodiscard]] std::string_view name() const override { return "snakebird-classic"; }
};

}  // namespace levelsmith
