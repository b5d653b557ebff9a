#include "output/pictures/storyboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/game/playthrough.hpp"
#include "output/pictures/move_arrows.hpp"

namespace levelsmith {

namespace {

std::string arrow_caption(const Card& start, std::span<const Move> moves) {
  std::string caption;
  for (const auto& [mover, arrows] : arrow_groups(*start.game, start.board, moves, moves.size())) {
    if (!caption.empty()) caption += "  ";
    if (!mover.empty()) caption += mover + ' ';
    caption += fmt::to_string(fmt::join(arrows, " "));
  }
  return caption;
}

}  // namespace

std::vector<Card> storyboard(const Card& start, std::span<const Move> moves) {
  constexpr std::size_t usual_panels = 12;
  constexpr std::size_t most_panels = 200;
  constexpr std::size_t longest_caption = 8;
  const auto moves_per = [&](std::size_t panels) { return (moves.size() + panels - 1) / panels; };
  const std::size_t stride =
      std::max(std::min(moves_per(usual_panels), longest_caption), moves_per(most_panels));

  const auto playthrough = start.game->play(start.board);
  std::vector<Card> cards;
  for (std::size_t done = 0; done < moves.size(); done += stride) {
    const auto part = moves.subspan(done, std::min(stride, moves.size() - done));
    cards.push_back({start.game, playthrough->position(), arrow_caption(start, part),
                     part.size() == 1 ? fmt::format("move {}", done + 1)
                                      : fmt::format("moves {} to {}", done + 1, done + part.size())});
    for (const Move move : part) playthrough->play(move);
  }
  return cards;
}

}  // namespace levelsmith
