#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/graph/step.hpp"

namespace levelsmith::oracle {

class NaiveSnakebird {
 public:
  struct Thing {
    bool is_bird = true;
    int id = 0;
    std::vector<Cell> cells;
  };

  struct State {
    std::vector<Thing> things;
    std::vector<Cell> fruit;
  };

  NaiveSnakebird(const Board& board, bool pushing)
      : board_(&board), pushing_(pushing), portals_(board.cells_of('O')) {}

  [[nodiscard]] State start() const;
  static std::vector<int> actors(const State& state);
  static std::string key(const State& state);
  Outcome play(State& state, Move move) const;

  /// For each thing.
  [[nodiscard]] std::vector<bool> held(const State& state) const;

 private:
  using Triggers = std::vector<std::pair<std::size_t, Cell>>;

  [[nodiscard]] char tile(Cell cell) const { return board_->size.contains(cell) ? board_->at(cell) : '\0'; }
  [[nodiscard]] bool takes_a_thing(const State& state, Cell cell) const;
  bool push(State& state, std::size_t pusher, Direction direction) const;
  [[nodiscard]] Triggers triggers(const std::vector<Thing>& before, const State& after) const;
  void jump(State& state, std::size_t thing, Cell portal) const;
  /// False when a bird is in the water.
  bool sink(State& state) const;
  Outcome settle(State& state, Triggers pending) const;

  const Board* board_;
  bool pushing_;
  std::vector<Cell> portals_;
};

}  // namespace levelsmith::oracle
