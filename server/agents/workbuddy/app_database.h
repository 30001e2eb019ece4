#pragma once

#include <SQLiteCpp/Database.h>

#include <functional>
#include <string>
#include <vector>

#include "agents/estate.h"

/// WorkBuddy's own databases, whose tables and columns differ from release to release. All of it throws the
/// Error `app-database`.
namespace wi::workbuddy {

/// Each row of `table` that fits `condition`, as a record with only its cells. None if the file or the table
/// is missing. It leaves no file behind.
std::vector<Record> read_table(const Path& file, const std::string& table,
                               const std::string& condition = "1");

/// Runs `change` in one transaction. It makes the file if that is missing.
void change_database(const Path& file, const std::function<void(SQLite::Database&)>& change);

/// Leaves out the cells that the table has no column for.
void insert_row(SQLite::Database& database, const std::string& table, const Record& row);

void bind_value(SQLite::Statement& statement, int index, const Record::Value& value);

/// Rows are deleted by giving them a time.
bool is_marked_deleted(const Record& row);

}  // namespace wi::workbuddy
