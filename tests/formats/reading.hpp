#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "formats/write/level_file.hpp"
#include "support/games.hpp"

namespace levelsmith::test {

inline const std::string bridge = "......\n>R.@.X\n######\n";
inline const std::string maze = "#####\n#S.^#\n#..G#\n#####\n";
/// The same board as `bridge`.
inline const std::string bridge_link =
    "https://wolfesoftware.com/snakefall/#level=HyRr4JK1&3&6?*704*21/s0?7&6/f0?9/";

/// Each as "code@line:column".
inline std::vector<std::string> findings_in(std::string_view text) {
  std::vector<std::string> found;
  for (const Entry& entry : read_entries(text)) {
    for (const Diagnostic& d : entry.diagnostics)
      found.push_back(fmt::format("{}@{}:{}", d.code, d.line, d.column));
  }
  return found;
}

inline std::string first_message(std::string_view text) {
  return read_entries(text).at(0).diagnostics.at(0).message;
}

inline std::string board_in(std::string_view text) {
  const Level level = parse_level(text);
  return board_text(*level.game, level.board);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace levelsmith::test
