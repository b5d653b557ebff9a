#include "engine/core/atomic_file.hpp"

#include "engine/core/error.hpp"
#include "support/files.hpp"

namespace levelsmith {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, NothingChangesUntilTheCommit) {
  const test::TempFolder folder;
  const std::string file = folder.write("a", "old");
  {
    const StagedFile staged(file, "new");
    EXPECT_EQ(test::read_file(file), "old");
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  EXPECT_THROW(write_file_atomically(folder.path(), "new"), StorageError);
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
  const test::TempFolder folder;
  const std::string file = folder.write("a", "old");
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, secret);
  fs::create_symlink(file, folder.file("link"));
  write_file_atomically(folder.file("link"), "new");
  EXPECT_EQ(test::read_file(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), secret);
}

}  // namespace
}  // namespace levelsmith
