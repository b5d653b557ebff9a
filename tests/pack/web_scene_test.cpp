#include "output/packs/web_scene.hpp"

#include <gmock/gmock.h>

#include "engine/core/error.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

TEST(WebScene, RefusesAGraphPastItsLimit) {
  const Level level = parse_level("#########\n#@      #\n# $ $ $ #\n#       #\n#  ...  #\n#########\n");
  EXPECT_THAT([&] { SceneWriter().with_graph(*level.game, level.board); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("more than 5000 positions")));
}

}  // namespace
}  // namespace levelsmith::test
