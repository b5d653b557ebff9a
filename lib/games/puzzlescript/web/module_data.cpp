#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {

std::string ScriptGame::module_data() const {
  return {};
}

}  // namespace levelsmith::puzzlescript
