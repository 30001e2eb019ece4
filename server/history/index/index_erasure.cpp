#include "history/index/index_erasure.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <functional>
#include <vector>

#include "base/fs/dir_entry_handle.h"
#include "base/fs/folder.h"
#include "base/sqlite.h"
#include "base/text/text.h"
#include "history/index/cache_database.h"

namespace wi {
namespace {

std::vector<std::string> first_column_of(Database::Query rows) {
  std::vector<std::string> values;
  while (rows.next_row()) values.push_back(rows.bytes(0));
  return values;
}

/// Deletes the rows of `table` for whose value in `column` the function `is_erased` returns true.
void delete_rows_by(Database& database, const std::string& table, const char* column,
                    const std::function<bool(const std::string&)>& is_erased) {
  database.run_once(
      fmt::format("CREATE TEMP TABLE erased (value TEXT PRIMARY KEY);"
                  "INSERT OR IGNORE INTO erased SELECT {} FROM {}",
                  column, sql_identifier(table)));
  for (const std::string& value : first_column_of(database.query("SELECT value FROM erased"))) {
    if (!is_erased(value)) database.run("DELETE FROM erased WHERE value = ?", value);
  }
  database.run_once(
      fmt::format("DELETE FROM {} WHERE {} IN erased; DROP TABLE erased", sql_identifier(table), column));
}

void delete_erased_rows(Database& database, const IndexErasure& erasure) {
  database.prepare("");
  auto transaction = database.begin_writing();
  for (const std::string& table : first_column_of(
           database.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0"))) {
    const auto has = [&](const std::string& column) {
      return database.query("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, column).next_row();
    };
    if (has("log")) {
      delete_rows_by(database, table, "log", [&](const std::string& log) {
        return erasure.erased_logs.contains(log) || !status_of(log);
      });
    } else if (has("agent") && has("id")) {
      delete_rows_by(database, table, "id",
                     [&](const std::string& id) { return !erasure.kept_ids.contains(id); });
    }
  }
  // A full-text table keeps the terms of deleted rows until its segments are merged.
  for (const std::string& table : first_column_of(
           database.query("SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL % fts5%'")))
    database.run_once(fmt::format("INSERT INTO {0} ({0}) VALUES ('optimize')", sql_identifier(table)));
  transaction.commit();
}

void erase_from_index_file(const Path& file, const IndexErasure& erasure) {
  Database database(file);
  try {
    delete_erased_rows(database, erasure);
    database.purge_deleted_rows();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_BUSY) throw;
    // The file is damaged, or the disk has no room to rewrite it. It is only a cache, so all of it can go.
    database.erase();
    database.purge_deleted_rows();
  }
}

}  // namespace

void erase_from_index(const Path& state_folder, const IndexErasure& erasure) {
  const std::string ours = fmt::format("index-{}[.-]*", kIndexVersion);
  std::string failures;
  for (const FolderEntry& entry : entries_of(state_folder)) {
    if (!matches_glob(entry.name, "index-[0-9]*.db*")) continue;
    const Path file = state_folder / entry.name;
    const std::string database = entry.name.substr(0, entry.name.rfind(".db")) + ".db";
    try {
      if (!matches_glob(entry.name, ours) || !status_of(state_folder / database)) {
        DirEntryHandle::make(state_folder, entry.name).remove();
      } else if (entry.name == database) {
        erase_from_index_file(file, erasure);
      }
    } catch (const std::runtime_error& error) {
      failures += fmt::format("{}{} ({})", failures.empty() ? "" : ", ", file.string(), error.what());
    }
  }
  if (!failures.empty()) throw std::runtime_error(failures);
}

}  // namespace wi
