#include "games/registry.hpp"

#include <array>

namespace levelsmith {

std::span<const Game* const> all_games() {
  static const RegisteredGames games;
  static const auto pointers = std::apply(
      [](const auto&... game) { return std::array<const Game*, sizeof...(game)>{&game...}; }, games);
  return pointers;
}

const Game* find_game(std::string_view name) {
  for (const Game* game : all_games()) {
    if (game->name() == name) return game;
  }
  return nullptr;
}

}  // namespace levelsmith
