#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith::oracle {

/// For boards with no box or goal outside their walls.
struct NaiveSokoban {
  struct State {
    Cell player;
    std::set<Cell> boxes;
  };

  const Board* board;
  std::set<Cell> goals = cells_of(".*+");

  [[nodiscard]] std::set<Cell> cells_of(std::string_view tiles) const {
    std::set<Cell> cells;
    for (const char tile : tiles) {
      for (const Cell cell : board->cells_of(tile)) cells.insert(cell);
    }
    return cells;
  }

  [[nodiscard]] State start() const { return {*cells_of("@+").begin(), cells_of("$*")}; }
  static std::vector<int> actors(const State& /*state*/) { return {0}; }

  static std::string key(const State& state) {
    std::string text{static_cast<char>(state.player.row), static_cast<char>(state.player.col)};
    for (const Cell box : state.boxes) text += {static_cast<char>(box.row), static_cast<char>(box.col)};
    return text;
  }

  Outcome play(State& state, Move move) const {
    const auto is_floor = [&](Cell cell) { return board->size.contains(cell) && board->at(cell) != '#'; };
    const Cell next = neighbour(state.player, direction_of(move));
    if (!is_floor(next)) return Outcome::refused;
    if (state.boxes.contains(next)) {
      const Cell beyond = neighbour(next, direction_of(move));
      if (!is_floor(beyond) || state.boxes.contains(beyond)) return Outcome::refused;
      state.boxes.erase(next);
      state.boxes.insert(beyond);
    }
    state.player = next;
    return state.boxes == goals ? Outcome::won : Outcome::playing;
  }
};

}  // namespace levelsmith::oracle
