#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "engine/rating/rater.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {

inline Rating rating_of(const Level& level, const Budget& budget = {}) {
  return Rater().rate(*level.game, level.board, budget);
}

inline Rating rating_of(const std::string& text, const Budget& budget = {}) {
  return rating_of(parse_level(text), budget);
}

inline double difficulty_of(const std::string& text) {
  return rating_of(text).difficulty.value();
}

/// The hardest of the contest's samples: two birds and 46 moves.
inline Level last_contest_sample() {
  return read_entries(read_file(source_path("tests/fixtures/snakebird-sample.in"))).back().level;
}

/// As a level file.
inline std::string generated_text(const std::string& options) {
  const ProgramResult result =
      run_shell("levelsmith generate --seed 1 " + options + " >/dev/null && levelsmith query --format level");
  EXPECT_EQ(result.exit_code, 0) << result.err;
  return result.out;
}

inline std::vector<Level> levels_in(const std::string& text) {
  std::vector<Level> levels;
  for (Entry& entry : read_entries(text)) levels.push_back(std::move(entry.level));
  return levels;
}

/// Small levels of many difficulties, made once for all tests.
inline const std::string& sample_text(const Game& game) {
  static std::map<const Game*, std::string> texts;
  std::string& text = texts[&game];
  if (text.empty())
    text = generated_text("--game " + std::string(game.name()) + " --size 7x7 --count 40 --max-states 3000");
  return text;
}

}  // namespace levelsmith::test
