#pragma once

#include <string>

#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

// Both engines give up in the same words.

[[noreturn]] inline void refuse_long_again(int line) {
  throw ScriptError(line, "'again' runs for more than " + std::to_string(max_again_turns) + " turns of one move");
}

[[noreturn]] inline void refuse_long_move(int line) {
  throw ScriptError(line, "one move takes more than " + std::to_string(max_move_work) + " tries of the rules");
}

}  // namespace levelsmith::puzzlescript
