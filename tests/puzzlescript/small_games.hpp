#pragma once

#include <string>
#include <string_view>

namespace levelsmith::puzzlescript {

/// A game with the tests' usual objects.
struct SmallGame {
  std::string_view rules;
  /// Rows end in `/`, and a second one ends the level.
  std::string_view levels = "p.";
  std::string_view wins;
  std::string_view prelude;
  std::string_view player = "Hero";

  /// With at most one line of prelude.
  static constexpr int first_rule_line = 53;

  [[nodiscard]] std::string text() const {
    std::string text = std::string(prelude) + "\nOBJECTS\n";
    for (const char* object :
         {"Background .\nblack", "Wall #\ngrey", "Hero p\nblue", "Twin q\ngreen", "Crate c\norange",
          "Ball b\nred", "Target t\nyellow", "Mark m\npink", "Spark s\nwhite", "Glow g\npurple"}) {
      text += std::string(object) + "\n\n";
    }
    text += "LEGEND\nPlayer = " + std::string(player) + "\n";
    text += "Load = Crate or Ball\nAnything = Crate or Mark\nShine = Spark or Glow\n";
    text +=
        "@ = Crate and Target\n+ = Hero and Target\n& = Hero and Mark\n% = Crate and Mark\n! = Hero and "
        "Spark\n";
    text +=
        "SOUNDS\nsfx0 123\nCOLLISIONLAYERS\nBackground\nTarget\nMark\nHero, Twin, Wall, "
        "Load\nShine\n\nRULES\n";
    text += std::string(rules) + "\nWINCONDITIONS\n" + std::string(wins) + "\nLEVELS\n";
    for (const char c : levels) text += c == '/' ? '\n' : c;
    return text + '\n';
  }
};

inline constexpr std::string_view push_rule = "[ > Player | Load ] -> [ > Player | > Load ] (push)";

}  // namespace levelsmith::puzzlescript
