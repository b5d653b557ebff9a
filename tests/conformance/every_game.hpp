#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "engine/game/game.hpp"
#include "support/games.hpp"

namespace levelsmith::test {

/// The base of a suite that runs once for each registered game.
class EveryGame : public testing::TestWithParam<const Game*> {
 protected:
  static const Game& game() { return *GetParam(); }
};

inline std::string game_test_name(const testing::TestParamInfo<const Game*>& info) {
  std::string name(info.param->name());
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace levelsmith::test

#define RUN_FOR_EVERY_GAME(Suite)                                                                   \
  INSTANTIATE_TEST_SUITE_P(Games, Suite, testing::ValuesIn(all_games().begin(), all_games().end()), \
                           ::levelsmith::test::game_test_name)
