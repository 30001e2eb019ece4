#include "base/sqlite.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <chrono>
#include <thread>

namespace wi {
namespace {

/// Creates a missing file with private permissions, since a database holds excerpts of prompts. SQLite gives
/// its -wal and -shm side files the same permissions.
std::string name_to_open(const std::optional<Path>& file) {
  if (!file) return ":memory:";
  create_private_folder(file->parent_path());
  // If side files exist but the database does not, they belong to one that was deleted while open. SQLite
  // would mistake them for the new database's, so they are removed.
  const Path shared_memory = file->native() + "-shm";
  const bool had_side_files = status_of(shared_memory).has_value();
  if (status_of(*file)) return *file;
  if (had_side_files) {
    std::filesystem::remove(shared_memory);
    std::filesystem::remove(Path(file->native() + "-wal"));
  }
  create_private_file(*file, "");
  return *file;
}

/// A reader must write to the -shm file, unless it may take the database to be unchanging. That is true
/// enough if no write-ahead log holds anything.
std::string read_only_uri(const Path& file) {
  std::string uri = "file:";
  for (const char each : file.native())
    uri += each == '%' || each == '?' || each == '#' ? fmt::format("%{:02X}", static_cast<int>(each))
                                                     : std::string(1, each);
  return status_of(file.native() + "-wal").value_or(FileStatus{}).size == 0 ? uri + "?immutable=1" : uri;
}

}  // namespace

Database::Database(const std::optional<Path>& file, std::chrono::milliseconds timeout)
    : timeout_(timeout),
      connection_(name_to_open(file), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX,
                  static_cast<int>(timeout.count())) {}

Database::Database(const Path& file, ReadOnly /*tag*/)
    : timeout_(kDefaultBusyTimeout),
      connection_(read_only_uri(file), SQLite::OPEN_READONLY | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX,
                  static_cast<int>(timeout_.count())) {}

void Database::prepare(const std::string& schema) {
  // When two processes switch a new file to WAL at once, SQLite fails one without its usual waiting.
  const auto deadline = std::chrono::steady_clock::now() + timeout_;
  while (connection_.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  connection_.exec("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
  connection_.exec(schema);
}

std::size_t Database::migrate(std::span<const char* const> migrations) {
  prepare("");
  if (version() == migrations.size()) return migrations.size();

  auto transaction = begin_writing();
  const std::size_t earlier = version();
  if (earlier > migrations.size()) throw std::runtime_error("a later release has changed its format");
  for (const char* migration : migrations.subspan(earlier)) connection_.exec(migration);
  connection_.exec("PRAGMA user_version = " + std::to_string(migrations.size()));
  transaction.commit();
  return earlier;
}

void Database::erase() {
  statements_.clear();
  sqlite3_db_config(connection_.getHandle(), SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
  const int result = connection_.tryExec("VACUUM");
  sqlite3_db_config(connection_.getHandle(), SQLITE_DBCONFIG_RESET_DATABASE, 0, nullptr);
  connection_.check(result);
}

void Database::purge_deleted_rows() {
  connection_.exec("VACUUM");
  const bool is_blocked = connection_.execAndGet("PRAGMA wal_checkpoint(TRUNCATE)").getInt() != 0;
  if (is_blocked) throw std::runtime_error("another process is using it");
}

std::string sql_identifier(std::string_view name) {
  std::string identifier = "\"";
  for (const char character : name) identifier.append(character == '"' ? 2 : 1, character);
  return identifier + '"';
}

void Database::bind(SQLite::Statement& statement, int index, std::int64_t value) {
  statement.bind(index, value);
}

void Database::bind(SQLite::Statement& statement, int index, const std::string& value) {
  statement.bind(index, value);
}

void Database::bind(SQLite::Statement& statement, int index, const std::optional<std::int64_t>& value) {
  if (value) {
    statement.bind(index, *value);
  } else {
    statement.bind(index);
  }
}

void Database::bind(SQLite::Statement& statement, int index, Blob value) {
  statement.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
}

}  // namespace wi
