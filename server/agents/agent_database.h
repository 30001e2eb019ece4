#pragma once

#include <SQLiteCpp/Database.h>

#include <functional>
#include <string>
#include <vector>

#include "agents/storage_layout.h"

/// These functions read and change the SQLite databases that agents keep for themselves, whose tables and
/// columns differ from release to release. A function that opens a database throws `app-database`.
namespace wi {

/// Runs `read`, unless the file is missing. It may run `read` a second time, and leaves no file behind.
void read_database(const Path& file, const std::function<void(const SQLite::Database&)>& read);

/// Runs `change` in one transaction. It creates the file if that is missing.
void change_database(const Path& file, const std::function<void(SQLite::Database&)>& change);

/// Returns the rows of `query` as records of `store`, without a session id.
std::vector<AgentRecord> records_from(SQLite::Statement& query, const std::string& store);

enum class OnConflict : std::uint8_t { Fail, Skip };

/// Inserts `row` without the cells that the table has no column for. Returns false if it was skipped.
bool insert_row(SQLite::Database& database, const std::string& table, const AgentRecord& row,
                OnConflict on_conflict = OnConflict::Fail);

void bind_value(SQLite::Statement& statement, int index, const AgentRecord::Value& value);

}  // namespace wi
