#include "engine/game/ruled_playthrough.hpp"
#include "games/laser_maze/rules.hpp"

namespace levelsmith {

std::unique_ptr<Playthrough> LaserMaze::play(const Board& board) const {
  return std::make_unique<RuledPlaythrough<laser_maze::Rules>>(board);
}

}  // namespace levelsmith
