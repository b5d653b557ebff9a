#include "engine/core/atomic_file.hpp"

#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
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

TEST(AtomicFile, AnOutputIsNoInputInEitherOrder) {
  const test::TempFolder folder;
  const std::string file = folder.write("in/a", "old");
  fs::create_symlink(file, folder.file("link"));
  fs::create_hard_link(file, folder.file("twin"));
  fs::create_directory_symlink("in", folder.file("linked"));
  const std::vector<std::pair<std::string, std::string>> names{
      {"in/a", "link"}, {"twin", "in/../in/a"}, {"linked/a", "in/a"}, {"in/new", "linked/./new"}};
  for (const auto& [input, output] : names) {
    {
      const InputGuard guard;
      declare_input(folder.file(input));
      EXPECT_THROW(write_file_atomically(folder.file(output), "new"), InputError) << output;
    }
    const InputGuard guard;
    declare_output(folder.file(output));
    EXPECT_THROW(declare_input(folder.file(input)), InputError) << output;
    EXPECT_THROW(write_file_atomically(folder.file(output), "new"), InputError) << output;
  }
  EXPECT_EQ(test::read_file(file), "old");

  const InputGuard guard;
  declare_input(file);
  update_file_atomically(file, "new");
  EXPECT_EQ(test::read_file(file), "new");
}

}  // namespace
}  // namespace levelsmith
