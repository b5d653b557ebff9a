#include <algorithm>
#include <future>
#include <thread>

#include "db/fixture.hpp"
#include "db/steady_writer.hpp"
#include "engine/core/error.hpp"
#include "formats/write/level_file.hpp"
#include "formats/write/records.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

void save_pack_of(db::Store& store, const std::string& name, const std::vector<RatedLevel>& levels) {
  db::SavedPack saved = store.find_pack(name).value_or(db::SavedPack{name});
  saved.pack.places.clear();
  for (const RatedLevel& level : levels) saved.pack.places.push_back({level});
  ASSERT_TRUE(store.save_pack(saved));
}

class StoreTest : public DatabaseTest {
 protected:
  db::Store store{file, db::Access::create, shared_catalog()};
};

RatedLevel unsearched_level(std::string_view text) {
  Level level = parse_level(text);
  std::string id = level_id(*level.game, level.board);
  return {std::move(id),
          std::move(level),
          {.answer = {.status = Status::over_budget, .reached = {.lower_bound = 2}}}};
}

TEST_F(StoreTest, GivesBackWhatItWasGiven) {
  std::vector<RatedLevel> levels = made_up_levels(0, 200);
  levels.push_back(
      unsearched_level("name: 蛇'; DROP TABLE levels\nauthor: A\npar: 3\nsolution: rrr\n>R..X\n#####\n"));
  store.insert(levels);
  const std::vector<RatedLevel> stored = db::Store(file, db::Access::read, shared_catalog()).select({});
  ASSERT_EQ(stored.size(), levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    EXPECT_EQ(stored[i].level.board, levels[i].level.board);
    EXPECT_EQ(stored[i].rating.metrics, levels[i].rating.metrics);
    EXPECT_EQ(level_text(stored[i].level), level_text(levels[i].level));
    EXPECT_EQ(rated_line(stored[i]), rated_line(levels[i]));
  }
  EXPECT_EQ(ask_sqlite(file, "SELECT board FROM levels WHERE par = 3"), ">R..X\n#####\n\n");
}

TEST_F(StoreTest, AMirroredCopyAddsItsSourceAndNameButNotItsMoves) {
  RatedLevel first = unsearched_level(">R..X\n#####\n");
  RatedLevel mirrored = unsearched_level("name: Walk\nsolution: lll\nX..R<\n#####\n");
  first.level.source = "a";
  mirrored.level.source = "b";
  EXPECT_THAT(store.insert(std::vector{first, mirrored, mirrored, first}),
              ElementsAre(true, false, false, false));
  const RatedLevel stored = store.find("Walk").value();
  EXPECT_EQ(stored.level.board, first.level.board);
  EXPECT_FALSE(stored.level.given_solution);
  EXPECT_EQ(ask_sqlite(file, "SELECT source FROM provenance"), "a\nb\n");
}

TEST_F(StoreTest, KeepsTheMoreCompleteSearchOfALevel) {
  const RatedLevel cut_short = unsearched_level(">R..X\n#####\n");
  RatedLevel solved = cut_short;
  solved.rating = made_up_level(1).rating;
  store.insert(std::vector{cut_short, solved, cut_short});
  EXPECT_EQ(store.count({.status = Status::solved}), 1);
  EXPECT_EQ(store.count({.status = Status::over_budget}), 0);
}

TEST_F(StoreTest, FindsByIdNameOrPrefix) {
  std::vector<RatedLevel> levels = made_up_levels(0, 100);
  levels[1].level.name = levels[2].level.name = "Twin";
  store.insert(levels);
  EXPECT_EQ(store.find(levels[7].id.substr(0, 8)).value().id, levels[7].id);
  EXPECT_TRUE(store.contains(levels[7].id));
  EXPECT_FALSE(store.contains(levels[7].id.substr(0, 8)));
  EXPECT_FALSE(store.find(""));
  EXPECT_FALSE(store.find("%"));
  EXPECT_THAT([&] { return store.find("Twin"); }, ThrowsMessage<InputError>(HasSubstr(levels[2].id)));
  EXPECT_THAT([&] { return store.find("a"); }, ThrowsMessage<InputError>(HasSubstr("several")));
}

TEST_F(StoreTest, ARunResumesFromItsLastCommit) {
  db::Run run = store.begin_run("recipe", "arguments");
  EXPECT_EQ(run.commits, 0);
  store.commit(run, made_up_levels(0, 3), {}, reaching({.next_unit = 9, .progress = "[1]"}));

  db::Run found = store.begin_run("recipe", "other arguments");
  EXPECT_EQ(found.id, run.id);
  EXPECT_EQ(found.options, "arguments");
  EXPECT_EQ(found.checkpoint.next_unit, 9);
  EXPECT_EQ(store.latest_unfinished_run().value().checkpoint.progress, "[1]");
  store.commit(found, {}, {}, reaching({.finished = true}));
  EXPECT_FALSE(store.latest_unfinished_run());
  EXPECT_THAT([&] { store.commit(run, made_up_levels(3, 1), {}, reaching({})); },
              ThrowsMessage<StorageError>(HasSubstr("another process")));
  EXPECT_EQ(store.count({.run = run.id}), 3);
}

TEST_F(StoreTest, ACommitThatFailsLeavesNothing) {
  db::Run run = store.begin_run("recipe", "");
  const auto refuse = [](const std::vector<bool>&) -> db::Checkpoint { throw InputError("no"); };
  EXPECT_THROW(store.commit(run, made_up_levels(0, 3), {}, refuse), InputError);
  EXPECT_EQ(store.count(), 0);
  store.commit(run, made_up_levels(0, 3), {}, reaching({}));
  EXPECT_EQ(store.select({}).size(), 3);
}

TEST_F(StoreTest, ARunTakesBackOnlyWhatIsItsAlone) {
  const std::vector<RatedLevel> levels = made_up_levels(0, 4);
  store.insert(std::vector{levels[0]});
  db::Run run = store.begin_run("recipe", "");
  store.commit(run, levels, {}, reaching({}));
  save_pack_of(store, "kept", {levels[1]});
  RatedLevel imported = levels[2];
  imported.level.source = "a file";
  store.insert(std::vector{imported});

  store.commit(run, {}, ids_of(levels), reaching({}));
  EXPECT_THAT(ids_of(store.select({})), ElementsAre(levels[0].id, levels[1].id, levels[2].id));
  EXPECT_EQ(store.count({.run = run.id}), 0);
}

TEST_F(StoreTest, PacksKeepTheirOrderAndCanBeExcluded) {
  const std::vector<RatedLevel> levels = made_up_levels(0, 3);
  store.insert(levels);
  save_pack_of(store, "it's", {levels[1]});
  db::SavedPack overtaken = store.pack("it's");
  save_pack_of(store, "it's", {levels[2], levels[0]});
  EXPECT_FALSE(store.save_pack(overtaken));
  EXPECT_THAT(ids_of(store.pack("it's").pack.levels()), ElementsAre(levels[2].id, levels[0].id));
  EXPECT_THAT(ids_of(store.select({.filter = {.outside_packs = {"it's"}}, .limit = 5})),
              ElementsAre(levels[1].id));
  EXPECT_EQ(store.packs().at(0).levels, 2);
  EXPECT_THAT([&] { return store.pack("its"); }, ThrowsMessage<InputError>(HasSubstr("it has it's")));
}

TEST_F(StoreTest, MergingKeepsProvenanceRunsAndPacksAndIsIdempotent) {
  store.insert(made_up_levels(0, 6));
  save_pack_of(store, "best", made_up_levels(0, 2));
  db::Store other(folder.file("other.db"), db::Access::create, shared_catalog());
  std::vector<RatedLevel> levels = made_up_levels(5, 5);
  levels[0].level.source = "second";
  db::Run run = other.begin_run("shard 2", "");
  other.commit(run, levels, {}, reaching({.next_unit = 4, .finished = true}));
  levels[0].level.source = "third";
  other.insert(levels);
  save_pack_of(other, "best", made_up_levels(8, 2));

  const auto always = [](const db::MergeReport&) { return true; };
  const db::MergeReport report = store.merge(other, always);
  EXPECT_EQ(report.added, 4);
  EXPECT_EQ(report.duplicates, 1);
  EXPECT_EQ(ids_of(store.pack("best").pack.levels()), ids_of(made_up_levels(0, 2)));
  EXPECT_EQ(ids_of(store.pack("best-2").pack.levels()), ids_of(made_up_levels(8, 2)));
  EXPECT_EQ(ask_sqlite(file, "SELECT source FROM provenance WHERE level_id = '" + levels[0].id + "'"),
            "made up 5\nsecond\nthird\n");
  const db::Run merged = store.runs().back();
  EXPECT_EQ(merged.recipe, "shard 2");
  EXPECT_TRUE(merged.checkpoint.finished);
  EXPECT_EQ(store.count({.run = merged.id}), 4);

  const std::string before = ask_sqlite(file, ".dump");
  EXPECT_EQ(store.merge(other, always).added, 0);
  EXPECT_EQ(ask_sqlite(file, ".dump"), before);
}

TEST_F(StoreTest, ASteadyWriterCommitsWithoutBeingAsked) {
  std::promise<std::size_t> written;
  db::SteadyWriter writer([&](std::span<const RatedLevel> levels) { written.set_value(levels.size()); });
  writer.add(made_up_level(1));
  std::future<std::size_t> size = written.get_future();
  ASSERT_EQ(size.wait_for(std::chrono::seconds(30)), std::future_status::ready);
  EXPECT_EQ(size.get(), 1);
}

TEST_F(DatabaseTest, TwoWritersThatRaceToMakeAFileShareItWithAReader) {
  const auto write = [&](std::uint64_t first) {
    db::Store store(file, db::Access::create, shared_catalog());
    for (std::uint64_t batch = 0; batch < 30; ++batch) store.insert(made_up_levels(first + 10 * batch, 10));
  };
  auto one = std::async(std::launch::async, write, 0);
  auto two = std::async(std::launch::async, write, 200);
  const db::Store reader(file, db::Access::create, shared_catalog());
  while (one.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
    EXPECT_EQ(reader.select({}).size() % 10, 0);
  }
  one.get();
  two.get();
  EXPECT_EQ(reader.count(), 500);
}

}  // namespace
}  // namespace levelsmith::test
