#include <sqlite3.h>

#include <cerrno>
#include <filesystem>
#include <map>

#include "db/fixture.hpp"
#include "engine/core/error.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class FaultTest : public DatabaseTest {
 protected:
  FaultTest() {
    db::Store(sound, db::Access::create, shared_catalog()).insert(made_up_levels(0, 500));
    inputs.write("a.level", ">R..X\n#####\n");
  }

  [[nodiscard]] std::map<std::string, std::string> folder_contents() const {
    std::map<std::string, std::string> contents;
    for (const auto& entry : fs::directory_iterator(folder.path()))
      contents[entry.path()] = read_file(entry.path());
    return contents;
  }

  void expect_refusal(const std::vector<std::vector<std::string>>& commands, const std::string& cause) const {
    const auto before = folder_contents();
    for (std::vector<std::string> command : commands) {
      command.insert(command.end(), {"--db", file});
      const ProgramResult result = run_levelsmith(command);
      EXPECT_EQ(result.exit_code, 3) << command[0];
      EXPECT_THAT(result.err, testing::AllOf(HasSubstr(file), HasSubstr(cause))) << command[0];
      EXPECT_TRUE(folder_contents() == before) << command[0] << " changed the folder";
    }
  }

  void expect_all_to_refuse(const std::string& cause) const {
    expect_refusal(readers, cause);
    expect_refusal(writers, cause);
  }

  TempFolder inputs;
  std::string sound = inputs.file("sound.db");
  std::vector<std::vector<std::string>> readers{{"query"}, {"stats"}};
  std::vector<std::vector<std::string>> writers{{"import", inputs.file("a.level")},
                                                {"merge", sound},
                                                {"rerate"},
                                                {"generate", "--game", "laser-maze", "--count", "1"}};
};

TEST_F(FaultTest, ReadingNeverCreatesADatabase) {
  expect_refusal({{"query"}, {"stats"}, {"rerate"}, {"pack", "--out", folder.file("pack.json")}},
                 "no such database");
}

TEST_F(FaultTest, AFileThatIsNoDatabase) {
  for (const std::string& text : {std::string("x"), std::string("notes\n"), std::string(9000, 'x')}) {
    folder.write("levels.db", text);
    expect_all_to_refuse("not a database");
  }
}

TEST_F(FaultTest, AnotherProgramsDatabase) {
  ask_sqlite(file, "CREATE TABLE levels (name)");
  expect_all_to_refuse("another program's");
  ask_sqlite(file, "PRAGMA user_version = 1; PRAGMA journal_mode = WAL");
  expect_all_to_refuse("another program's");
}

TEST_F(FaultTest, ASchemaFromTheFuture) {
  fs::copy(sound, file);
  ask_sqlite(file, "PRAGMA user_version = 99");
  expect_all_to_refuse("newer levelsmith");
}

TEST_F(FaultTest, ATruncatedFile) {
  for (const std::size_t lost : std::vector<std::size_t>{1, 1000, 3000, 4096, fs::file_size(sound) / 2}) {
    folder.write("levels.db", read_file(sound).substr(0, fs::file_size(sound) - lost));
    expect_all_to_refuse("corrupt");
  }
}

TEST_F(FaultTest, DamageInTheMiddle) {
  std::string bytes = read_file(sound);
  bytes.replace(bytes.size() / 2, bytes.size() / 4, bytes.size() / 4, 'x');
  folder.write("levels.db", bytes);
  expect_refusal({{"query"}}, "corrupt");
  expect_refusal(writers, "corrupt");

  EXPECT_EQ(run_levelsmith({"merge", sound, file, "--db", folder.file("new.db")}).exit_code, 3);
  EXPECT_FALSE(fs::exists(folder.file("new.db")));
}

TEST_F(FaultTest, ABoardThatWasEditedByHand) {
  fs::copy(sound, file);
  ask_sqlite(file, "UPDATE levels SET board = board || '?' WHERE seq = 1");
  expect_refusal({{"query"}}, "the board of level " + made_up_level(0).id);
}

TEST_F(FaultTest, AReadOnlyFileOrFolderCanOnlyBeRead) {
  fs::copy(sound, file);
  for (const fs::path& locked : {fs::path(file), folder.path()}) {
    fs::permissions(locked, fs::perms::owner_read | fs::perms::owner_exec);
    expect_refusal(writers, "read-only");
    EXPECT_EQ(lines_of(run_levelsmith({"query", "--db", file, "--format", "jsonl"}).out).size(), 500);
    EXPECT_EQ(folder_contents().size(), 1);
    fs::permissions(locked, fs::perms::owner_all);
  }
}

TEST_F(FaultTest, ACopyWithItsLogIsReadFromAReadOnlyFolder) {
  db::Store writer(sound, db::Access::write, shared_catalog());
  writer.insert(made_up_levels(500, 5));
  fs::copy(sound, file);
  fs::copy(sound + "-wal", file + "-wal");
  fs::permissions(folder.path(), fs::perms::owner_read | fs::perms::owner_exec);
  const auto before = folder_contents();
  EXPECT_EQ(db::Store(file, db::Access::read, shared_catalog()).count(), 505);
  EXPECT_TRUE(folder_contents() == before);
  fs::permissions(folder.path(), fs::perms::owner_all);
}

TEST_F(FaultTest, AReaderWhoMayNotWriteNeverSeesHalfOfAWritersWork) {
  fs::copy(sound, file);
  fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  const auto open_protected = [&] {
    fs::permissions(file, fs::perms::owner_read);
    db::Store store(file, db::Access::read, shared_catalog());
    fs::permissions(file, fs::perms::owner_all);
    return store;
  };
  const db::Store early = open_protected();
  ask_sqlite(file, "DELETE FROM levels WHERE seq > 100");
  EXPECT_EQ(early.select({}).size(), 500);
  EXPECT_EQ(open_protected().select({}).size(), 100);
  ask_sqlite(file, "PRAGMA wal_checkpoint");
  EXPECT_THAT([&] { return early.select({}); }, testing::ThrowsMessage<StorageError>(HasSubstr("try again")));
}

/// While it lasts, SQLite's calls for a lock fail with that error, and it waits for nothing.
template <int Error>
class LocklessFileSystem {
 public:
  LocklessFileSystem() {
    vfs_->xSetSystemCall(vfs_, "fcntl", reinterpret_cast<sqlite3_syscall_ptr>(&refuse));
    vfs_->xSleep = [](sqlite3_vfs*, int microseconds) { return microseconds; };
  }
  ~LocklessFileSystem() {
    vfs_->xSetSystemCall(vfs_, "fcntl", nullptr);
    vfs_->xSleep = sleep_;
  }

 private:
  static int refuse(int /*file*/, int /*command*/, ...) {
    errno = Error;
    return -1;
  }

  sqlite3_vfs* vfs_ = sqlite3_vfs_find(nullptr);
  decltype(sqlite3_vfs::xSleep) sleep_ = vfs_->xSleep;
};

TEST_F(FaultTest, ALockThatCannotBeHad) {
  const auto open = [&] { return db::Store(sound, db::Access::write, shared_catalog()).count(); };
  const auto fails_with = [&](const std::string& cause) {
    return testing::ThrowsMessage<StorageError>(testing::AllOf(HasSubstr(sound), HasSubstr(cause)));
  };
  {
    const LocklessFileSystem<EAGAIN> held_by_another;
    EXPECT_THAT(open, fails_with("another program has kept the database locked"));
  }
  {
    const LocklessFileSystem<ENOSYS> unsupported;
    EXPECT_THAT(open, fails_with("keep it on a local disk"));
  }
  EXPECT_EQ(open(), 500);
}

TEST_F(FaultTest, AFullDiskLeavesTheDatabaseAsItWas) {
  db::Store(file, db::Access::create, shared_catalog()).insert(made_up_levels(1000, 5));
  const std::string before = read_file(file);
  const ProgramResult result = run_shell("ulimit -f 100; levelsmith merge " + sound + " --db " + file);
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.err, HasSubstr("disk is full"));
  EXPECT_EQ(db::Store(file, db::Access::read, shared_catalog()).count(), 5);
  EXPECT_TRUE(read_file(file) == before);
}

TEST_F(FaultTest, AClosedPipeEndsQuietlyButAFailedWriteDoesNot) {
  const ProgramResult piped = run_shell("levelsmith query --format jsonl --db " + sound + " | head -1");
  EXPECT_EQ(piped.exit_code, 0);
  EXPECT_EQ(piped.err, "");
  const ProgramResult full = run_shell("levelsmith query --limit 1 --db " + sound + " >/dev/full");
  EXPECT_EQ(full.exit_code, 3);
  EXPECT_THAT(full.err, HasSubstr("No space left"));
}

TEST_F(FaultTest, NoFileNameIsSpecial) {
  for (const char* name : {":memory:", "file:a.db?mode=memory", "50% #1.db"}) {
    EXPECT_EQ(run_levelsmith({"merge", sound, "--db", name}, {.folder = folder.path()}).exit_code, 0);
    EXPECT_EQ(db::Store(folder.file(name), db::Access::read, shared_catalog()).count(), 500) << name;
  }
}

}  // namespace
}  // namespace levelsmith::test
