#include "engine/design/similarity/idea.hpp"

namespace levelsmith {

Idea idea_of(const Game& game, const Board& board, std::span<const Move> solution) {
  constexpr int long_stretch = 4;
  Idea idea;
  Events last = 0;
  int plain_moves = 0;
  for (const Events events : game.events(board, solution)) {
    plain_moves = events == 0 ? plain_moves + 1 : 0;
    if (events == 0 ? plain_moves == long_stretch : events != last) idea.push_back(events);
    last = events;
  }
  return idea;
}

}  // namespace levelsmith
