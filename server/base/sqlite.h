#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <chrono>
#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/fs/file.h"

namespace wi {

/// A connection to a database that several processes share. It is not thread-safe. Its methods throw
/// SQLite::Exception.
class Database {
 public:
  /// One use of a cached prepared statement. The destructor resets the statement, which releases its read
  /// lock.
  class Query {
   public:
    template <typename... Values>
    explicit Query(SQLite::Statement& statement, const Values&... values) : statement_(statement) {
      (bind(values), ...);
    }
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    ~Query() { statement_.tryReset(); }

    /// Binds `value` to the next question mark.
    template <typename Value>
    void bind(const Value& value) {
      Database::bind(statement_, ++bound_, value);
    }

    bool next_row() { return statement_.executeStep(); }
    std::int64_t integer(int column) const { return statement_.getColumn(column).getInt64(); }
    double number(int column) const { return statement_.getColumn(column).getDouble(); }
    bool flag(int column) const { return integer(column) != 0; }
    bool is_null(int column) const { return statement_.isColumnNull(column); }
    /// Returns a text or a blob, including any NUL bytes.
    std::string bytes(int column) const { return statement_.getColumn(column).getString(); }
    /// Returns a text or a blob without copying it. The view is valid until the next row.
    std::string_view view(int column) const {
      const SQLite::Column value = statement_.getColumn(column);
      const void* const data = value.getBlob();
      return {static_cast<const char*>(data), static_cast<std::size_t>(value.getBytes())};
    }

   private:
    SQLite::Statement& statement_;
    int bound_ = 0;
  };

  /// Makes a string bind as a blob rather than as text.
  struct Blob {
    const std::string& bytes;
  };

  static constexpr std::chrono::milliseconds kDefaultBusyTimeout{5000};

  /// Opens `file`, or a private database in memory if it is unset. `timeout` is how long to wait for another
  /// connection's lock.
  explicit Database(const std::optional<Path>& file, std::chrono::milliseconds timeout = kDefaultBusyTimeout);

  struct ReadOnly {};
  /// Opens `file` without writing to it or its folder, so that it works on a full or read-only disk.
  Database(const Path& file, ReadOnly tag);

  void set_busy_timeout(std::chrono::milliseconds timeout) {
    connection_.setBusyTimeout(static_cast<int>(timeout.count()));
  }
  /// Returns how many migrations the database has had.
  std::size_t version() {
    return static_cast<std::size_t>(connection_.execAndGet("PRAGMA user_version").getInt64());
  }

  /// Switches to write-ahead logging and runs `schema`, which must be safe to run again.
  void prepare(const std::string& schema);
  /// Switches to write-ahead logging and runs those `migrations` that the database has not had yet. Use it
  /// for data that cannot be rebuilt. Throws std::runtime_error if a later release has migrated the database
  /// further.
  /// It returns how many of them the file had had before.
  std::size_t migrate(std::span<const char* const> migrations);
  /// Empties the database in place, even a corrupt one. Unlike deleting its files, that is safe while
  /// other processes have it open.
  void erase();
  /// Rewrites the file and empties its write-ahead log, so that neither holds a byte of a deleted row. Throws
  /// std::runtime_error if another connection goes on reading an older state.
  void purge_deleted_rows();

  /// Runs SQL that is made at run time, and so is not kept.
  void run_once(const std::string& sql) { connection_.exec(sql); }

  /// `sql` must last as long as the program: its statement is prepared once and kept.
  template <typename... Values>
  Query query(const char* sql, const Values&... values) {
    return Query(statements_.try_emplace(sql, connection_, sql).first->second, values...);
  }

  template <typename... Values>
  void run(const char* sql, const Values&... values) {
    query(sql, values...).next_row();
  }

  /// True if the latest INSERT, UPDATE or DELETE changed any row.
  bool has_changed_rows() const { return connection_.getChanges() > 0; }
  std::int64_t last_key() const { return connection_.getLastInsertRowid(); }

  SQLite::Transaction begin_reading() { return SQLite::Transaction(connection_); }
  SQLite::Transaction begin_writing() {
    return SQLite::Transaction(connection_, SQLite::TransactionBehavior::IMMEDIATE);
  }

 private:
  static void bind(SQLite::Statement& statement, int index, std::int64_t value);
  static void bind(SQLite::Statement& statement, int index, const std::string& value);
  static void bind(SQLite::Statement& statement, int index, std::string_view value) {
    bind(statement, index, std::string(value));
  }
  static void bind(SQLite::Statement& statement, int index, const Path& value) {
    bind(statement, index, value.native());
  }
  static void bind(SQLite::Statement& statement, int index, std::same_as<bool> auto value) {
    bind(statement, index, std::int64_t{value ? 1 : 0});
  }
  static void bind(SQLite::Statement& statement, int index, std::same_as<double> auto value) {
    statement.bind(index, value);
  }
  static void bind(SQLite::Statement& statement, int index, const std::optional<std::int64_t>& value);
  static void bind(SQLite::Statement& statement, int index, Blob value);

  std::chrono::milliseconds timeout_;
  SQLite::Database connection_;
  std::map<const char*, SQLite::Statement> statements_;
};

/// Quotes the name of a table or a column for use in SQL.
std::string sql_identifier(std::string_view name);

}  // namespace wi
