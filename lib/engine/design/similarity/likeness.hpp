#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/core/bits.hpp"
#include "engine/game/game.hpp"

// How alike two levels are, from 0 to 1, whichever way either is turned or mirrored.
namespace levelsmith {

inline constexpr int orientation_count = 8;

/// The controls of a solution, as far as likeness looks.
class Route {
 public:
  static constexpr int most_moves = 256;

  Route() = default;
  explicit Route(std::span<const Move> moves);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int operator[](int move) const {
    return static_cast<int>(controls_.field(control_bits * move, control_bits));
  }

  /// The share of both routes' moves that lie in their longest common subsequence. Likeness that is no more
  /// than `floor` may be reported as 0, which is much quicker.
  [[nodiscard]] double likeness(const Route& other, double floor = 0) const;

 private:
  [[nodiscard]] int common_moves(const Route& other, int orientation) const;

  /// The last stands for any further ones too.
  static constexpr int most_controls = 5;
  static constexpr int control_bits = 3;

  Bits<control_bits * most_moves / word_bits> controls_;
  std::array<std::uint16_t, most_controls> counts_{};
  std::uint16_t size_ = 0;
};

/// What stands on a board, in a fixed size: each cell that is not empty flips one bit.
class Layout {
 public:
  static constexpr int key_count = 4;

  Layout() = default;
  Layout(const Game& game, const Board& board, int orientation);

  /// One less the cells that differ, as a share of both boards' cells that are not their commonest tile.
  [[nodiscard]] double likeness(const Layout& other) const;
  /// Alike layouts are likely to share one of these.
  [[nodiscard]] const std::array<std::uint32_t, key_count>& keys() const { return keys_; }

 private:
  Bits<4> parity_;
  std::array<std::uint32_t, key_count> keys_{};
  int weight_ = 0;
};

/// All that likeness knows of a level.
struct Fingerprint {
  Fingerprint() = default;
  Fingerprint(const Game& game, const Board& board, std::span<const Move> solution);

  /// The greater of the solutions' likeness and the boards'. Very short solutions are bound to repeat, and
  /// count for nothing.
  [[nodiscard]] double likeness(const Route& other_route, const Layout& other_layout, double floor = 0) const;
  [[nodiscard]] double likeness(const Fingerprint& other) const {
    return likeness(other.route, other.layouts[0]);
  }

  Route route;
  std::array<Layout, orientation_count> layouts;
};

}  // namespace levelsmith
