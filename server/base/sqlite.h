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

/// A connection to a database that several processes share. For one thread at a time.
/// Everything here throws SQLite::Exception.
class Database {
 public:
  /// A prepared statement on loan. It is reset when the loan ends, which also ends its read lock.
  class Query {
   public:
    template <typename... Values>
    explicit Query(SQLite::Statement& statement, const Values&... values) : statement_(statement) {
      (bind(values), ...);
    }
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    ~Query() { statement_.tryReset(); }

    /// `value` goes in the place of the next question mark.
    template <typename Value>
    void bind(const Value& value) {
      Database::bind(statement_, ++bound_, value);
    }

    bool next_row() { return statement_.executeStep(); }
    std::int64_t integer(int column) const { return statement_.getColumn(column).getInt64(); }
    bool flag(int column) const { return integer(column) != 0; }
    bool is_null(int column) const { return statement_.isColumnNull(column); }
    /// Text or a blob, NULs and all.
    std::string bytes(int column) const { return statement_.getColumn(column).getString(); }
    /// As `bytes`, until the next row.
    std::string_view view(int column) const {
      const SQLite::Column value = statement_.getColumn(column);
      const void* const data = value.getBlob();
      return {static_cast<const char*>(data), static_cast<std::size_t>(value.getBytes())};
    }

   private:
    SQLite::Statement& statement_;
    int bound_ = 0;
  };

  /// Binds as a blob where a string would bind as text.
  struct Blob {
    const std::string& bytes;
  };

  static constexpr std::chrono::milliseconds kDefaultBusyTimeout{5000};

  /// Opens `file`, or with none a private database in memory. It waits so long for another's lock.
  explicit Database(const std::optional<Path>& file, std::chrono::milliseconds timeout = kDefaultBusyTimeout);

  /// Switches to write-ahead logging and runs `schema`, which must be safe to run again.
  void prepare(const std::string& schema);
  /// As `prepare`, for a database that must last: runs those of `migrations` that it has not had. Throws
  /// std::runtime_error if a later release has given it more.
  void migrate(std::span<const char* const> migrations);
  /// Empties the database in place, even a corrupt one. Unlike deleting its files, that is safe while
  /// other processes have it open.
  void erase();

  /// `sql` must last as long as the program: its statement is prepared once and kept.
  template <typename... Values>
  Query query(const char* sql, const Values&... values) {
    return Query(statements_.try_emplace(sql, connection_, sql).first->second, values...);
  }

  template <typename... Values>
  void run(const char* sql, const Values&... values) {
    query(sql, values...).next_row();
  }

  /// By the last statement that could change any.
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
  static void bind(SQLite::Statement& statement, int index, const std::optional<std::int64_t>& value);
  static void bind(SQLite::Statement& statement, int index, Blob value);

  std::chrono::milliseconds timeout_;
  SQLite::Database connection_;
  std::map<const char*, SQLite::Statement> statements_;
};

}  // namespace wi
