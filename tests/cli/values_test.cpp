#include "options/values.hpp"

#include <gtest/gtest.h>

#include "cli/options/budget.hpp"
#include "engine/core/error.hpp"
#include "support/files.hpp"

namespace levelsmith::options {
namespace {

template <class T>
void expect_refused(const Value<T>& value, std::initializer_list<const char*> texts) {
  for (const char* text : texts) EXPECT_THROW(value.parse(text), InputError) << "'" << text << "'";
}

TEST(Values, Counts) {
  const auto value = count<std::uint64_t>();
  EXPECT_EQ(value.parse("010"), 10);
  EXPECT_EQ(value.parse("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"1,500,000", "1_500_000", "1.5M", "1500k"})
    EXPECT_EQ(value.parse(text), 1'500'000);
  expect_refused(value, {"", "-1", "18446744073709551616", "0x10", "1.5", "1.000", "1,5", "1e3", "nan", "3 4",
                         "1.0001k"});
  expect_refused(count(1, 8), {"0", "9"});
  expect_refused(count(), {"2147483648"});
}

TEST(Values, Ranges) {
  EXPECT_EQ(count_range().parse("3..9"), (Range<int>{3, 9}));
  EXPECT_EQ(count_range().parse("3.."), (Range<int>{.low = 3}));
  EXPECT_EQ(count_range().parse("..9"), (Range<int>{.high = 9}));
  EXPECT_EQ(count_range().parse("4"), (Range<int>{4, 4}));
  EXPECT_EQ(number_range().parse("1.5 .. 2.25"), (Range<double>{1.5, 2.25}));
  expect_refused(count_range(), {"", "..", "9..3", "3-9", "1..2..3", "1.5..2", "-1.."});
  expect_refused(number_range(0, 100), {"nan", "inf..", "0...5", "..101", "1,5"});
}

TEST(Values, SizesTimesAndBytes) {
  for (const char* text : {"8x10", "8X10", "8 × 10"}) EXPECT_EQ(board_size().parse(text), (Size{8, 10}));
  expect_refused(board_size(), {"8", "0x8", "8x", "-8x8", "8x8x8", "99999x99999"});
  EXPECT_EQ(duration().parse("1h30m"), std::chrono::minutes(90));
  EXPECT_EQ(duration().parse("0.5s"), duration().parse("500ms"));
  expect_refused(duration(), {"", "30", "0s", "-1s", "s", "1h30", "99999999h"});
  for (const char* text : {"2G", "2g", "2GB", "2 GiB", "2048M"}) EXPECT_EQ(bytes().parse(text), 1ULL << 31);
  expect_refused(bytes(), {"", "2", "0G", "-1G", "G", "2X", "1G1G", "99999999999T"});
}

TEST(UsableMemory, IsTheLeastLimitOfTheGroupAndThoseAboveIt) {
  const test::TempFolder root;
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/memory.max", "5000000\n");
  EXPECT_EQ(cli::usable_memory(root.path()), 5'000'000);

  // In a container, the group's own folder is mounted as the top one.
  root.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000000\n");
  EXPECT_EQ(cli::usable_memory(root.path()), 7'000'000);
}

}  // namespace
}  // namespace levelsmith::options
