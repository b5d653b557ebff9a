#include "engine/core/buffer.hpp"

#include <gtest/gtest.h>

namespace levelsmith::test {
namespace {

TEST(Buffer, IsEmptyAndUsableOnceMovedFrom) {
  Buffer<int> first;
  first.assign(3, 7);
  const Buffer<int> second = std::move(first);
  EXPECT_EQ(second.size(), 3);
  // NOLINTBEGIN(bugprone-use-after-move): that is what is tested
  EXPECT_EQ(first.size(), 0);
  first.push_back(1);
  EXPECT_EQ(first[0], 1);
  // NOLINTEND(bugprone-use-after-move)
}

TEST(Buffer, KeepsItsValuesFromTheHeapToAMappingAndOn) {
  constexpr int count = 5'000'000;
  Buffer<int> numbers;
  for (int number = 0; number < count; number += 1000) {
    numbers.resize(number + 1);
    numbers[number] = number;
  }
  for (int number = 0; number < count; number += 1000) ASSERT_EQ(numbers[number], number);
}

}  // namespace
}  // namespace levelsmith::test
