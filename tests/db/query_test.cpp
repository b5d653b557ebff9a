#include <algorithm>
#include <compare>

#include "db/fixture.hpp"
#include "engine/core/random.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

bool naive_match(const Filter& filter, const RatedLevel& rated) {
  const Rating& rating = rated.rating;
  const bool solved = rating.answer.status == Status::solved;
  const auto has_tag = [&](const std::string& tag) { return std::ranges::count(rating.tags, tag) > 0; };
  return (filter.game == nullptr || filter.game == rated.level.game) &&
         (filter.bands.empty() ||
          (solved && std::ranges::count(filter.bands, band_of(*rating.difficulty)) > 0)) &&
         (filter.difficulty.is_everything() || (solved && filter.difficulty.contains(*rating.difficulty))) &&
         (filter.length.is_everything() || (solved && filter.length.contains(rating.answer.length))) &&
         filter.branching.contains(rating.metrics.branching()) &&
         (!filter.size || filter.size == rated.level.board.size) && std::ranges::all_of(filter.tags, has_tag);
}

/// Empty where the level lacks the field.
std::optional<std::pair<double, std::string>> naive_field(const RatedLevel& rated, const std::string& field) {
  const Rating& rating = rated.rating;
  const auto number = [](auto value) { return std::pair(static_cast<double>(value), std::string()); };
  if (field == "branching") return number(rating.metrics.branching());
  if (field == "states") return number(rating.metrics.states);
  if (field == "dead_states") return number(rating.metrics.dead_states);
  if (field == "optimal_solutions") return number(rating.metrics.optimal_solutions);
  if (field == "size") return number(rated.level.board.size.area());
  if (field == "exact") return number(rating.metrics.exact);
  if (field == "game") return {{0, std::string(rated.level.game->name())}};
  if (field == "status") return {{0, std::string(name_of(rating.answer.status))}};
  if (field == "id") return {{0, rated.id}};
  if (field == "source") return {{0, rated.level.source}};
  if (field == "counter_moves")
    return rating.counter_moves ? std::optional(number(*rating.counter_moves)) : std::nullopt;
  if (field == "name" || !rating.difficulty) return std::nullopt;
  if (field == "band") return number(band_of(*rating.difficulty));
  return field == "length" ? number(rating.answer.length) : number(*rating.difficulty);
}

bool naive_before(const std::vector<db::SortKey>& keys, const RatedLevel& a, const RatedLevel& b) {
  for (const db::SortKey& key : keys) {
    const auto x = naive_field(a, key.field);
    const auto y = naive_field(b, key.field);
    if (x != y) return x && y ? (x < y) != key.descending : x.has_value();
  }
  return false;
}

template <class T>
Range<T> random_range(Random& random, int steps, T step) {
  const int low = random.below(steps);
  const int high = low + (random.chance(0.3) ? 0 : random.below(steps / 2));
  Range<T> range;
  if (random.chance(0.35)) range.low = low * step;
  if (random.chance(range.low ? 0.6 : 0.15)) range.high = high * step;
  return range;
}

db::Query random_query(Random& random) {
  db::Query query{.filter = {.difficulty = random_range(random, 20, 5.0),
                             .length = random_range(random, 40, 1),
                             .branching = random_range(random, 12, 0.25)}};
  Filter& filter = query.filter;
  if (random.chance(0.3)) filter.game = all_games()[random.below(2)];
  if (random.chance(0.2)) filter.size = {8, 10};
  while (random.chance(0.25)) filter.bands.push_back(random.pick(all_bands));
  const std::vector<std::string> tags{"needs-fall", "unique-solution", "fruit-order", "fruit"};
  while (random.chance(0.25)) filter.tags.push_back(random.pick(tags));
  const std::vector<std::string> fields = db::sort_fields();
  while (random.chance(query.sort.empty() ? 0.85 : 0.4)) {
    query.sort.push_back(
        {fields[random.below(random.chance(0.5) ? 4 : static_cast<int>(fields.size()))], random.chance(0.5)});
  }
  return query;
}

/// With levels taken back and rated again on the way.
std::vector<RatedLevel> fill_with_changes(db::Store& store) {
  Random random(2);
  db::Run run = store.begin_run("recipe", "");
  std::vector<RatedLevel> levels;
  for (std::uint64_t first = 0; first < 1500; first += 20) {
    const std::vector<RatedLevel> batch = made_up_levels(first, 20);
    levels.insert(levels.end(), batch.begin(), batch.end());
    const auto removed = levels.begin() + random.below(static_cast<int>(levels.size()));
    store.commit(run, batch, {}, reaching({}));
    store.commit(run, {}, std::vector{removed->id}, reaching({}));
    levels.erase(removed);

    RatedLevel& rerated = levels[random.below(static_cast<int>(levels.size()))];
    rerated.rating = made_up_level(5000 + first).rating;
    store.update_ratings(std::vector{rerated});
  }
  return levels;
}

TEST_F(DatabaseTest, AQueryAgreesWithFilteringAndSortingByHand) {
  db::Store store(file, db::Access::create, shared_catalog());
  const std::vector<RatedLevel> levels = fill_with_changes(store);
  Random random(1);
  int cut_by_limit = 0;
  for (int round = 0; round < 150; ++round) {
    SCOPED_TRACE(round);
    db::Query query = random_query(random);
    std::vector<RatedLevel> expected;
    std::ranges::copy_if(levels, std::back_inserter(expected),
                         [&](const RatedLevel& level) { return naive_match(query.filter, level); });
    const std::vector<RatedLevel> all = store.select(query);
    ASSERT_EQ(store.count(query.filter), expected.size());
    ASSERT_TRUE(
        std::ranges::is_sorted(all, [&](auto& a, auto& b) { return naive_before(query.sort, a, b); }));

    std::vector<std::string> ids = ids_of(all);
    query.limit = 1 + random.below(60);
    cut_by_limit += ids.size() > query.limit ? 1 : 0;
    ASSERT_EQ(ids_of(store.select(query)),
              std::vector(ids.begin(), ids.begin() + std::min(ids.size(), *query.limit)));

    std::vector<std::string> expected_ids = ids_of(expected);
    if (!query.sort.empty()) {
      std::ranges::sort(ids);
      std::ranges::sort(expected_ids);
    }
    ASSERT_EQ(ids, expected_ids);
  }
  EXPECT_GT(cut_by_limit, 50);
}

TEST_F(DatabaseTest, PagesAndTalliesCoverEveryMatchOnce) {
  db::Store store(file, db::Access::create, shared_catalog());
  store.insert(made_up_levels(0, 300));
  const Filter filter{.length = {.low = 11}};
  std::vector<RatedLevel> paged;
  db::Bookmark bookmark;
  for (std::vector<RatedLevel> page; !(page = store.next_page(filter, bookmark, 7)).empty();) {
    paged.insert(paged.end(), page.begin(), page.end());
  }
  EXPECT_EQ(ids_of(paged), ids_of(store.select({.filter = filter})));
  std::uint64_t tallied = 0;
  store.tally(filter, [&](const Tally& tally) { tallied += tally.levels; });
  EXPECT_EQ(tallied, paged.size());
  EXPECT_GT(tallied, 100);
}

TEST_F(DatabaseTest, ATagIsOnlyEverText) {
  db::Store store(file, db::Access::create, shared_catalog());
  store.insert(made_up_levels(0, 50));
  for (const char* tag : {"%", "') OR 1 --", R"(needs-fall","unique-solution)"}) {
    EXPECT_EQ(store.count({.tags = {tag}}), 0) << tag;
  }
}

}  // namespace
}  // namespace levelsmith::test
