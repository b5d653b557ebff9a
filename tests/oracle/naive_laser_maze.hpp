#pragma once

#include <string>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith::oracle {

struct NaiveLaserMaze {
  struct State {
    Cell player;
    int turns = 0;
  };

  const Board* board;

  [[nodiscard]] State start() const { return {board->cells_of('S').front()}; }
  static std::vector<int> actors(const State& /*state*/) { return {0}; }
  static std::string key(const State& state) {
    return std::to_string(state.player.row) + "," + std::to_string(state.player.col) + "," +
           std::to_string(state.turns);
  }

  [[nodiscard]] bool is_open(Cell cell) const {
    return board->size.contains(cell) &&
           std::string_view(".SG").find(board->at(cell)) != std::string_view::npos;
  }

  Outcome play(State& state, Move move) const {
    state = {neighbour(state.player, direction_of(move)), (state.turns + 1) % 4};
    if (!is_open(state.player)) return Outcome::refused;
    for (const Direction look : all_directions) {
      Cell cell = state.player;
      while (is_open(cell)) cell = neighbour(cell, look);
      if (!board->size.contains(cell) || board->at(cell) == '#') continue;
      const auto drawn = static_cast<Direction>(std::string_view("^>v<").find(board->at(cell)));
      if (turned(drawn, state.turns) == opposite(look)) return Outcome::lost;
    }
    return board->at(state.player) == 'G' ? Outcome::won : Outcome::playing;
  }
};

}  // namespace levelsmith::oracle
