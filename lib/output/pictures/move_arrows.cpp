#include "output/pictures/move_arrows.hpp"

#include <array>

#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {

std::vector<ArrowGroup> arrow_groups(const Game& game, const Board& board, std::span<const Move> moves,
                                     std::size_t longest) {
  constexpr std::array arrows{"↑", "→", "↓", "←"};
  const bool names_movers = game.inspector().actors(board).size() > 1;
  std::vector<ArrowGroup> groups;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const bool switches = i == 0 || moves[i].actor != moves[i - 1].actor;
    if (switches || groups.back().arrows.size() == longest) groups.emplace_back();
    if (switches && names_movers) groups.back().mover = game.notation().actor_name(board, moves[i].actor);
    const int control = moves[i].control;
    groups.back().arrows.push_back(
        control < step_count ? arrows[control] : std::string_view(&game.about().controls[control].letter, 1));
  }
  return groups;
}

}  // namespace levelsmith
