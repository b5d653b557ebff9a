#include "engine/search/layered/page_store.hpp"

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace levelsmith::test {
namespace {

constexpr std::size_t page_bytes = 512;

void write_pages(PageStore& store, int count, Reads reads) {
  for (int i = 0; i < count; ++i) {
    const std::vector page(page_bytes, static_cast<std::byte>(i));
    Buffer<std::byte> scratch;
    EXPECT_TRUE(std::equal(page.begin(), page.end(), store.read(store.write(page.data(), reads), scratch)));
  }
}

TEST(PageStore, KeepsMostOfItsMemoryForPagesThatAreReadOften) {
  const TempFolder folder;
  PageStore store({page_bytes, 8, 100, folder.path()});
  write_pages(store, 10, Reads::seldom);
  EXPECT_EQ(store.disk_bytes(), 8 * page_bytes);
  write_pages(store, 6, Reads::often);
  EXPECT_EQ(store.disk_bytes(), 8 * page_bytes);
  write_pages(store, 1, Reads::often);
  EXPECT_EQ(store.disk_bytes(), 9 * page_bytes);
}

TEST(PageStore, UsesAllOfItsMemoryWhenItCannotSpill) {
  PageStore store({page_bytes, 8, 0, ""});
  write_pages(store, 8, Reads::seldom);
  EXPECT_THROW(write_pages(store, 1, Reads::often), std::bad_alloc);
}

}  // namespace
}  // namespace levelsmith::test
