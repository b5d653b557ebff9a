#pragma once

#include <tuple>

#include "games/laser_maze/engines.hpp"
#include "games/snakebird/search/expanders.hpp"

namespace levelsmith {

/// A new game is registered here, and nowhere else.
using RegisteredGames = std::tuple<LaserMaze, Snakebird, SnakebirdClassic>;

/// Calls `visit` with the game's `Engines` and the game as its own type. From here on the game is a template
/// parameter.
template <std::size_t Index = 0, class Visit>
auto with_engines(const Game& game, const Visit& visit) {
  using Exact = std::tuple_element_t<Index, RegisteredGames>;
  if constexpr (Index + 1 < std::tuple_size_v<RegisteredGames>) {
    if (&game != all_games()[Index]) return with_engines<Index + 1>(game, visit);
  }
  return visit(typename Exact::Engines{}, static_cast<const Exact&>(game));
}

}  // namespace levelsmith
