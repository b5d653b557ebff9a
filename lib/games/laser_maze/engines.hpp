#pragma once

#include "engine/graph/expander.hpp"
#include "games/laser_maze/flood.hpp"
#include "games/laser_maze/rules.hpp"
#include "games/laser_maze/small_maze.hpp"

namespace levelsmith::laser_maze {

struct Engines {
  template <class Visit>
  static auto with_expander(const LaserMaze& /*game*/, const Board& board, const Visit& visit) {
    const Rules rules(board);
    return visit(RulesExpander(rules));
  }

  /// Takes the place of the general search wherever the budget surely covers it.
  class OwnSearch {
   public:
    static bool fits(const Board& board, std::uint64_t max_states, std::uint64_t max_memory) {
      return Flood::most_states(board.size) <= max_states && Flood::most_bytes(board.size) <= max_memory;
    }

    std::optional<int> shortest(const Board& board, Moves* moves) {
      if (moves == nullptr && is_small(board.size)) return shortest_in_small_maze(board);
      return flood_.shortest(board, moves);
    }

   private:
    Flood flood_;
  };
};

}  // namespace levelsmith::laser_maze
