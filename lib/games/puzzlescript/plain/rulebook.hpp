#pragma once

#include "games/puzzlescript/plain/decoration.hpp"

namespace levelsmith::puzzlescript {

/// A script whose play depends on the keys alone.
struct Rulebook {
  /// Throws `ScriptError`, with the line, if play depends on chance or on real time.
  explicit Rulebook(Script compiled);

  Script script;
  bool has_chance = false;
  /// `again` and loops go on while something changes its class. In a game without chance, that is any change.
  Classes counted;
};

}  // namespace levelsmith::puzzlescript
