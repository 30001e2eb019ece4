#pragma once

#include <SQLiteCpp/Database.h>

#include <span>
#include <string>
#include <vector>

#include "agents/storage_layout.h"

/// Codex spreads a thread over several SQLite databases, whose names, tables and columns change from release
/// to release. So no table is listed here: a thread's rows are found from each database's own schema.
namespace wi::codex {

/// Returns the folder of the databases, which is the home unless the user has moved them.
Path database_folder(const Path& home);

/// Returns the databases in `folder`, without the one that holds Codex's diagnostic log.
std::vector<Path> thread_databases(const Path& folder);

/// Reads and changes one thread's rows in one database. Its methods throw SQLite::Exception.
class ThreadTables {
 public:
  ThreadTables(const SQLite::Database& database, const SessionKeys& keys);

  /// Returns the rows as records of `store`. A row comes after the row that it is a detail of.
  std::vector<AgentRecord> read(const SQLite::Database& database, const std::string& store) const;
  void remove(SQLite::Database& database) const;
  /// Inserts those of `rows` that are the thread's and are missing, and returns how many that was. `rows`
  /// must be in the order of `read`.
  std::size_t restore(SQLite::Database& database, std::span<const AgentRecord> rows) const;

 private:
  struct Reference {
    std::string column;
    std::string table;
    std::string key;
    std::string on_delete;
  };

  struct Table {
    std::string name;
    /// These columns hold the id of a thread or a rollout.
    std::vector<std::string> id_columns;
    /// It is set for a table without such a column, whose rows are deleted with those of another table.
    std::optional<Reference> owner;
    /// This is the SQL condition that selects the thread's rows, given the ids as a JSON array in `?1`.
    std::string condition;
    /// This is the column that numbers the rows, if any. SQLite gives a deleted row's number to a new row.
    std::string number_column;
    std::vector<Reference> references;
  };

  static Table describe(const SQLite::Database& database, const std::string& name);
  void add_detail_tables(std::vector<Table> candidates);
  const Table* find(const std::string& name) const;
  /// Points `row` at the logs' present paths, and clears its references to what is gone, such as a project.
  void adapt(const SQLite::Database& database, const Table& table, AgentRecord& row) const;

  std::set<std::string> ids_;
  std::vector<Path> logs_;
  std::vector<Table> tables_;
};

}  // namespace wi::codex
