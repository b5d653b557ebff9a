#include <gmock/gmock.h>

#include "db/curation/candidates.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

TEST(PackLessons, AreThoseMadeAsLessonsOrInAWorldAnyWithoutOtherPieces) {
  const TempFolder folder;
  const ProgramResult made = run_shell(
      "made='levelsmith generate --game snakebird-classic --count 1'\n"
      "$made --teach needs-push --db taught.db && levelsmith merge taught.db &&\n"
      "$made --band beginner --length ..14 --tag needs-fall --birds 1 --blocks 0",
      {.folder = folder.path()});
  ASSERT_EQ(made.exit_code, 0) << made.err;
  const db::Store store(folder.file("levels.db"), db::Access::read, shared_catalog());
  const auto lessons_for = [&](const Choice& choice) {
    return db::find_candidates(store, choice, std::set<std::string>{}).lessons;
  };
  const auto has_blocks = [](int blocks) {
    return testing::Truly(
        [=](const RatedLevel& rated) { return rated.level.board.count(PieceKind::object) == blocks; });
  };
  EXPECT_THAT(lessons_for({}), testing::ElementsAre(has_blocks(1)));
  EXPECT_THAT(lessons_for({.admits_any_lesson = true}), testing::SizeIs(2));
  EXPECT_THAT(lessons_for({.filter = {.counts = {{"blocks", {0, 0}}}}, .admits_any_lesson = true}),
              testing::ElementsAre(has_blocks(0)));
}

}  // namespace
}  // namespace levelsmith::test
