#pragma once

#include <bit>

#include "engine/game/playthrough.hpp"
#include "engine/game/rules.hpp"
#include "games/laser_maze/laser_maze.hpp"
#include "games/laser_maze/safety_map.hpp"

namespace levelsmith::laser_maze {

/// Laser Maze one move at a time (docs/rules.md), for the state graph and for play.
class Rules {
 public:
  using Key = Bits<1>;

  struct Position {
    Cell cell;
    /// Moves mod 4.
    int phase = 0;
  };

  explicit Rules(const Board& board)
      : size_(board.size),
        start_(size_.cell(static_cast<int>(board.tiles.find(laser_maze::start)))),
        goal_(size_.cell(static_cast<int>(board.tiles.find(goal)))) {
    map_.assign(board);
  }

  [[nodiscard]] static int key_bits() { return phase_bits + 2 * side_bits; }
  [[nodiscard]] static int actor_count() { return 1; }
  [[nodiscard]] static int actor_id(const Board& /*board*/, int /*actor*/) { return 0; }
  [[nodiscard]] Position start() const { return {start_, 0}; }

  [[nodiscard]] static Key pack(const Position& position) {
    const int place = position.cell.row << side_bits | position.cell.col;
    return {static_cast<std::uint64_t>(place << phase_bits | position.phase)};
  }

  static void unpack(const Key& key, Position& position) {
    position = {{static_cast<int>(key.field(phase_bits + side_bits, side_bits)),
                 static_cast<int>(key.field(phase_bits, side_bits))},
                static_cast<int>(key.field(0, phase_bits))};
  }

  [[nodiscard]] unsigned open_controls(const Position& position, int /*actor*/) const {
    unsigned open = 0;
    for (const Direction direction : all_directions) {
      const Cell target = neighbour(position.cell, direction);
      open |= (size_.contains(target) && map_.is_open(target) ? 1U : 0U) << index_of(direction);
    }
    return open;
  }

  [[nodiscard]] std::string_view obstacle(const Position& position, int /*actor*/,
                                          Direction direction) const {
    return size_.contains(neighbour(position.cell, direction)) ? "a wall or a turret is in the way"
                                                               : "the edge of the board is in the way";
  }

  template <class Watch = Unwatched>
  Step step(const Position& from, int /*actor*/, Direction direction, Position& to,
            const Watch& watch = {}) const {
    to = {neighbour(from.cell, direction), (from.phase + 1) % phase_count};
    watch(to);
    if (!map_.is_safe(to.cell, to.phase)) return {Outcome::lost, "a beam hits the player"};
    return {to.cell == goal_ ? Outcome::won : Outcome::playing, {}};
  }

  [[nodiscard]] static StateView view_of(const Key& key) {
    Position position;
    unpack(key, position);
    return {{position.cell}, {}};
  }

  [[nodiscard]] Board board_of(const Board& first, const Position& position) const {
    Board board = first;
    for (char& tile : board.tiles) {
      if (const auto facing = direction_of_arrow(tile)) tile = arrow_of(turned(*facing, position.phase));
    }
    board.at(start_) = floor;
    board.at(position.cell) = laser_maze::start;
    return board;
  }

 private:
  static constexpr int phase_bits = 2;
  static constexpr int side_bits = std::bit_width(static_cast<unsigned>(max_side - 1));

  Size size_;
  Cell start_;
  Cell goal_;
  SafetyMap map_;
};

}  // namespace levelsmith::laser_maze
