#include "render/storyboard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/notation.hpp"
#include "games/playthrough.hpp"

namespace levelsmith {

std::vector<Card> storyboard(const Card& start, std::span<const Move> moves) {
  constexpr std::size_t usual_panels = 12;
  constexpr std::size_t most_panels = 200;
  constexpr std::size_t longest_caption = 16;
  const auto moves_per = [&](std::size_t panels) { return (moves.size() + panels - 1) / panels; };
  const std::size_t stride =
      std::max(std::min(moves_per(usual_panels), longest_caption), moves_per(most_panels));

  const auto playthrough = start.game->play(start.board);
  std::vector<Card> cards;
  for (std::size_t done = 0; done < moves.size(); done += stride) {
    const auto part = moves.subspan(done, std::min(stride, moves.size() - done));
    cards.push_back({start.game, playthrough->position(),
                     start.game->notation().write_moves(start.board, part),
                     part.size() == 1 ? fmt::format("move {}", done + 1)
                                      : fmt::format("moves {} to {}", done + 1, done + part.size())});
    for (const Move move : part) playthrough->play(move);
  }
  return cards;
}

}  // namespace levelsmith
