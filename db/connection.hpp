#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "db/store.hpp"
#include "engine/game/catalog.hpp"

namespace levelsmith::db {

/// One use of a statement that the connection keeps prepared. It releases its locks when it goes.
class Rows {
 public:
  explicit Rows(SQLite::Statement& statement) : statement_(statement) {}
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows() { statement_.tryReset(); }

  template <class... Values>
  explicit Rows(SQLite::Statement& statement, const Values&... values) : Rows(statement) {
    (bind(values), ...);
  }

  bool next() { return statement_.executeStep(); }
  SQLite::Column operator[](int column) const { return statement_.getColumn(column); }

 private:
  template <class T>
  void bind(const T& value) {
    if constexpr (std::is_integral_v<T>) {
      statement_.bind(++bound_, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_same_v<T, std::string_view>) {
      statement_.bind(++bound_, std::string(value));
    } else {
      statement_.bind(++bound_, value);
    }
  }

  template <class T>
  void bind(const std::optional<T>& value) {
    if (value) {
      bind(*value);
    } else {
      statement_.bind(++bound_);
    }
  }

  SQLite::Statement& statement_;
  int bound_ = 0;
};

/// An open file that is known to be a levelsmith database of the current schema.
class Connection {
 public:
  Connection(std::string file, Access access, Catalog& catalog);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Catalog& catalog() const { return catalog_; }

  /// The statement stays prepared, so `sql` must be one of a fixed set.
  template <class... Values>
  Rows rows(std::string_view sql, const Values&... values) {
    return Rows(prepared(sql), values...);
  }

  /// Returns how many rows changed.
  template <class... Values>
  int change(std::string_view sql, const Values&... values) {
    rows(sql, values...).next();
    return database_.getChanges();
  }

  /// The first column of the first row; empty when there is no row.
  template <class... Values>
  std::optional<std::int64_t> number(std::string_view sql, const Values&... values) {
    Rows found = rows(sql, values...);
    return found.next() ? std::optional(found[0].getInt64()) : std::nullopt;
  }

  /// For SQL that is made for one use.
  SQLite::Statement prepare_once(const std::string& sql) { return {database_, sql}; }

  /// Runs the action on one snapshot of the file. This and `write` turn SQLite's errors into `StorageError`.
  template <class Action>
  auto read(const Action& action) {
    return explaining_errors([&] {
      std::optional<SQLite::Transaction> snapshot;
      if (!in_transaction()) snapshot.emplace(database_);
      if constexpr (std::is_void_v<decltype(action())>) {
        action();
        require_unchanged();
      } else {
        auto result = action();
        require_unchanged();
        return result;
      }
    });
  }

  /// Runs the action as one transaction, or as part of the one that is open.
  template <class Action>
  void write(const Action& action) {
    explaining_errors([&] {
      if (in_transaction()) return action();
      SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
      action();
      transaction.commit();
    });
  }

  /// Reads every page, and throws if one is damaged.
  void check_soundness();

  [[noreturn]] void fail(std::string_view cause) const;

  /// Those that editions.cpp has met.
  std::map<std::int64_t, const Game*> editions;

 private:
  template <class Action>
  auto explaining_errors(const Action& action) {
    try {
      return action();
    } catch (const SQLite::Exception& error) {
      fail(cause_of(error));
    }
  }

  static std::string cause_of(const SQLite::Exception& error);

  SQLite::Database open_file(Access access);
  void require_unchanged() const;
  SQLite::Statement& prepared(std::string_view sql);
  [[nodiscard]] bool in_transaction() const;
  int checked_schema_version(Access access);
  void admit(Access access);
  void switch_to_wal();
  void switch_to_private_copy();
  void migrate(Access access);

  Catalog& catalog_;
  std::string file_;
  std::filesystem::path path_;
  /// Only for a reader that may not write.
  std::optional<SQLite::Database> lock_holder_;
  /// The file's time, if writers cannot see this reader. What it reads holds only while that time does.
  std::optional<std::filesystem::file_time_type> unshared_since_;
  SQLite::Database database_;
  std::map<std::string, SQLite::Statement, std::less<>> statements_;
};

}  // namespace levelsmith::db
