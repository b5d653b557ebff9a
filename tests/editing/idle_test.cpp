#include "engine/design/edit/idle.hpp"

#include <gtest/gtest.h>

#include "support/games.hpp"

namespace levelsmith::test {
namespace {

/// Three birds on a long floor have far more states than the budget.
std::optional<std::vector<Element>> idle_on_a_long_floor(const std::string& top_row) {
  const Level level = parse_level(
      "game: snakebird-classic\n" + top_row +
      "\n....................\n....................\n>>R.>>G.>>B|.......X\n####################\n");
  Solver solver;
  return find_idle(solver, *level.game, level.board, {.max_states = 2000});
}

TEST(IdleElements, OneThatMattersEarlyNeedsNoWholeGraph) {
  const auto idle = idle_on_a_long_floor("....................");
  ASSERT_TRUE(idle);
  EXPECT_TRUE(idle->empty());
}

TEST(IdleElements, OneThatAShortSearchNeverMeetsStaysUndecided) {
  EXPECT_FALSE(idle_on_a_long_floor("...................|"));
}

}  // namespace
}  // namespace levelsmith::test
