#pragma once

#include <string>
#include <vector>

#include "games/puzzlescript/language/names.hpp"
#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

/// A rule or a win condition.
struct Sentence {
  int line = 0;
  std::vector<std::string> words;
  /// The comment at the end of the line, if it is one word.
  std::string label;
  /// What follows the word `message`, as the file spells it.
  std::string message;
};

/// What is left to compile once the sections are read.
struct Parsed {
  Names names;
  std::vector<Sentence> rules;
  std::vector<Sentence> win_conditions;
};

/// Reads `script.source`, and fills in the prelude, the objects, the layers and the levels' text.
Parsed parse_sections(Script& script);

}  // namespace levelsmith::puzzlescript
