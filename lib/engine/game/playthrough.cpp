#include "engine/game/playthrough.hpp"

#include <algorithm>

#include "engine/game/inspector.hpp"

namespace levelsmith {

Replay replay(const Game& game, const Board& board, std::span<const Move> moves) {
  const auto playthrough = game.play(board);
  Replay result;
  while (result.last.outcome == Outcome::playing && result.moves_tried < moves.size()) {
    result.last = playthrough->play(moves[result.moves_tried++]);
  }
  return result;
}

std::pair<Board, Cell> before_last_move(const Game& game, const Board& board, std::span<const Move> moves) {
  const auto playthrough = game.play(board);
  for (const Move move : moves.first(moves.size() - 1)) playthrough->play(move);
  Board position = playthrough->position();
  const std::vector<Element> actors = game.inspector().actors(position);
  return {std::move(position), std::ranges::find(actors, moves.back().actor, &Element::id)->cells.front()};
}

Moves moves_along(Playthrough& playthrough, const StateGraph& graph, const std::vector<std::uint32_t>& path) {
  Moves moves;
  moves.reserve(path.size());
  for (std::size_t i = 1; i < path.size(); ++i) moves.push_back(playthrough.follow(graph.key_of(path[i])));
  moves.push_back(playthrough.follow({}));
  return moves;
}

}  // namespace levelsmith
