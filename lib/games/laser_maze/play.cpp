#include "games/laser_maze/rules.hpp"
#include "games/ruled_playthrough.hpp"

namespace levelsmith {

std::unique_ptr<Playthrough> LaserMaze::play(const Board& board) const {
  return std::make_unique<RuledPlaythrough<laser_maze::Rules>>(board);
}

}  // namespace levelsmith
