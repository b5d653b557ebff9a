#pragma once

#include <string>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith::oracle {

/// The tutorial's game.
struct NaiveIce {
  using State = Cell;

  const Board* board;

  [[nodiscard]] State start() const { return board->cells_of('P').front(); }
  static std::vector<int> actors(State /*state*/) { return {0}; }
  static std::string key(State state) { return {static_cast<char>(state.row), static_cast<char>(state.col)}; }

  Outcome play(State& state, Move move) const {
    std::string passed;
    for (Cell next = neighbour(state, direction_of(move));
         board->size.contains(next) && board->at(next) != '#'; next = neighbour(next, direction_of(move))) {
      passed += board->at(state = next);
    }
    if (passed.empty()) return Outcome::refused;
    if (passed.find('O') != std::string::npos) return Outcome::lost;
    return passed.back() == 'F' ? Outcome::won : Outcome::playing;
  }
};

}  // namespace levelsmith::oracle
