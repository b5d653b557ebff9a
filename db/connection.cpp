#include "db/connection.hpp"

#include <SQLiteCpp/Backup.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <filesystem>
#include <thread>

#include "db/pack_rows.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/embedded.hpp"
#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"

namespace levelsmith {

std::span<const EmbeddedFile> migration_files();

namespace db {
namespace {

namespace fs = std::filesystem;

constexpr int application_id = 0x4c766c53;  // "LvlS"
constexpr std::chrono::milliseconds lock_patience = std::chrono::minutes(2);
/// A file up to this size is checked whole before it is written to. Past it, that would delay every start.
constexpr std::int64_t largest_checked_file = std::int64_t{32} << 20;
constexpr std::string_view not_a_database = "this is not a database, or its start is damaged";

[[noreturn]] void fail_on_file(const std::string& file, std::string_view cause) {
  throw StorageError(fmt::format("{}: {}", file, cause));
}

bool has_pending_log(const fs::path& path) {
  std::error_code error;
  const auto size = fs::file_size(path.string() + "-wal", error);
  return !error && size > 0;
}

/// As a URI, no file name has a special meaning, as ":memory:" would.
std::string file_uri(const fs::path& absolute) {
  std::string uri = "file://";
  for (const char c : absolute.native()) {
    const auto byte = static_cast<unsigned char>(c);
    uri += std::isalnum(byte) != 0 || c == '/' ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// The file's real path, once it is known that the access is possible.
fs::path checked_path(const std::string& file, Access access) {
  declare_database(file);
  std::error_code error;
  fs::path path = fs::weakly_canonical(fs::absolute(file, error), error);
  if (error) fail_on_file(file, error.message());
  if (!fs::exists(path, error)) {
    if (access != Access::create)
      fail_on_file(file, "there is no such database; `generate` or `import` makes one");
    if (!fs::is_directory(path.parent_path(), error)) fail_on_file(file, "its folder does not exist");
  } else {
    if (!fs::is_regular_file(path, error))
      fail_on_file(file, "this is not a file, so it cannot be a database");
    if (::access(path.c_str(), R_OK) != 0) fail_on_file(file, "no permission to read it");
    // SQLite would take a file of one byte for an empty one, and write over it.
    if (fs::file_size(path, error) == 1) fail_on_file(file, not_a_database);
    if (access != Access::read && !is_writable(path)) fail_on_file(file, "the database is read-only");
  }
  if (access != Access::read && !is_writable(path.parent_path()))
    fail_on_file(file, "its folder is read-only");
  return path;
}

/// Takes the lock that any reader holds. While it is held, a writer that ends leaves the file and its log
/// alone.
void hold_shared_lock(const SQLite::Database& database) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  // Read-only media may have no locks, so this does not insist.
  for (int tries = 0; tries < 300 && file->pMethods->xLock(file, SQLITE_LOCK_SHARED) == SQLITE_BUSY; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

}  // namespace

SQLite::Database Connection::open_file(Access access) {
  const auto open = [&](const char* parameters, int flags) {
    return SQLite::Database(file_uri(path_) + parameters, flags | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX,
                            lock_patience.count());
  };
  // Readers open for writing too where they may, since only such a connection removes the log's files.
  if (access != Access::read || (is_writable(path_) && is_writable(path_.parent_path())))
    return open("", SQLite::OPEN_READWRITE | (access == Access::create ? SQLite::OPEN_CREATE : 0));

  hold_shared_lock(lock_holder_.emplace(open("", SQLite::OPEN_READONLY)));
  const fs::file_time_type written_at = fs::last_write_time(path_);
  if (fs::exists(path_.string() + "-wal") && fs::exists(path_.string() + "-shm"))
    return open("", SQLite::OPEN_READONLY);

  // Nobody is writing now, but without those two files a writer that starts cannot know of this reader.
  unshared_since_ = written_at;
  if (!has_pending_log(path_)) return open("?immutable=1", SQLite::OPEN_READONLY);
  // In this mode SQLite keeps the log's index in memory, and needs no -shm.
  SQLite::Database database = open("?vfs=unix-none", SQLite::OPEN_READONLY);
  database.exec("PRAGMA locking_mode = EXCLUSIVE");
  return database;
}

Connection::Connection(std::string file, Access access, Catalog& catalog)
    : catalog_(catalog),
      file_(std::move(file)),
      path_(checked_path(file_, access)),
      database_(explaining_errors([&] { return open_file(access); })) {
  explaining_errors([&] { admit(access); });
}

void Connection::admit(Access access) {
  // Until the file is known to be ours, closing it must not fold its log into it.
  sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_pending_log(path_) ? 1 : 0,
                    nullptr);
  const int version = read([&] { return checked_schema_version(access); });
  // SQLite reads the missing end of a last page as zeros. A log may still hold that page whole.
  if (fs::file_size(path_) % database_.execAndGet("PRAGMA page_size").getInt() != 0 &&
      !has_pending_log(path_))
    fail("the database is corrupt, as its end is cut off; sqlite3's .recover may rescue its levels");
  if (access != Access::read) {
    if (number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size") <=
        largest_checked_file) {
      check_soundness();
    }
    switch_to_wal();
    // The cache holds a large commit's pages, and a long log lets one checkpoint serve many commits.
    database_.exec(
        "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 16384;"
        "PRAGMA journal_size_limit = 268435456");
  }
  if (!lock_holder_) sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  if (version < std::ssize(migration_files())) {
    // A reader leaves an old file fit for the release that wrote it.
    if (access == Access::read) switch_to_private_copy();
    migrate(access);
  }
  database_.exec(access == Access::read ? "PRAGMA query_only = ON" : "PRAGMA foreign_keys = ON");
}

int Connection::checked_schema_version(Access access) {
  const int owner = database_.execAndGet("PRAGMA application_id").getInt();
  const int version = database_.execAndGet("PRAGMA user_version").getInt();
  if (owner == 0 && version == 0 && !number("SELECT 1 FROM sqlite_schema")) {
    if (access == Access::read) fail("the file is empty; no level was ever stored in it");
    return 0;
  }
  if (owner != application_id || version < 1)
    fail("this is not a levelsmith database, but another program's");
  if (version > std::ssize(migration_files())) {
    fail(fmt::format("a newer levelsmith wrote it (schema version {}; this one knows up to {}), so upgrade",
                     version, migration_files().size()));
  }
  return version;
}

/// SQLite does not wait for this one lock, which two processes that make the same file can race for.
void Connection::switch_to_wal() {
  const auto deadline = std::chrono::steady_clock::now() + lock_patience;
  while (database_.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  database_.exec("PRAGMA journal_mode = WAL");
}

void Connection::switch_to_private_copy() {
  // Without a name, it is a temporary file that goes with the connection.
  SQLite::Database copy("", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX);
  read([&] {
    if (const int result = SQLite::Backup(copy, database_).executeStep(); result != SQLITE_DONE)
      throw SQLite::Exception("backup", result);
  });
  statements_.clear();
  database_ = std::move(copy);
  unshared_since_.reset();
  lock_holder_.reset();
}

void Connection::migrate(Access access) {
  write([&] {
    // Another process may have migrated it while this one waited for the lock.
    const int version = checked_schema_version(access);
    for (const EmbeddedFile& migration : migration_files().subspan(version))
      database_.exec(std::string(migration.content));
    if (version < 4) upgrade_released_options(*this);
    database_.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                               migration_files().size()));
  });
}

void Connection::check_soundness() {
  read([&] {
    if (database_.execAndGet("PRAGMA quick_check(1)").getString() != "ok") {
      throw SQLite::Exception("quick_check", SQLITE_CORRUPT);
    }
  });
}

SQLite::Statement& Connection::prepared(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second;
  const std::string text(sql);
  return statements_.try_emplace(text, database_, text).first->second;
}

bool Connection::in_transaction() const {
  return sqlite3_get_autocommit(database_.getHandle()) == 0;
}

void Connection::require_unchanged() const {
  if (std::error_code ignored; unshared_since_ && fs::last_write_time(path_, ignored) != *unshared_since_)
    fail_on_file(
        file_,
        "another program wrote to it during this read, which had no permission to hold it still; try again");
}

void Connection::fail(std::string_view cause) const {
  require_unchanged();
  fail_on_file(file_, cause);
}

std::string Connection::cause_of(const SQLite::Exception& error) {
  constexpr std::array lock_failures{SQLITE_PROTOCOL,
                                     SQLITE_IOERR_LOCK,
                                     SQLITE_IOERR_RDLOCK,
                                     SQLITE_IOERR_UNLOCK,
                                     SQLITE_IOERR_CHECKRESERVEDLOCK,
                                     SQLITE_IOERR_SHMOPEN,
                                     SQLITE_IOERR_SHMLOCK,
                                     SQLITE_IOERR_SHMMAP};
  if (std::ranges::count(lock_failures, error.getExtendedErrorCode()) > 0)
    return "it cannot be locked or shared, as on some network file systems; keep it on a local disk";
  switch (error.getErrorCode()) {
    case SQLITE_NOTADB:
      return std::string(not_a_database);
    case SQLITE_CORRUPT:
      return "the database is corrupt; sqlite3's .recover may rescue its levels";
    case SQLITE_FULL:
      return "the disk is full; what was committed before is safe";
    case SQLITE_IOERR:
      return "reading or writing failed, as when the disk is full or a quota is reached; what was committed "
             "before is safe";
    case SQLITE_READONLY:
      return "the database is read-only";
    case SQLITE_BUSY:
      return "another program has kept the database locked for two minutes, or its file system grants no "
             "locks";
    default:
      return error.what();
  }
}

}  // namespace db
}  // namespace levelsmith
