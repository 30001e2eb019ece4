#include "agents/agent_database.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <algorithm>

#include "base/error.h"
#include "base/overloaded.h"
#include "base/sqlite.h"

namespace wi {
namespace {

constexpr int kAgentBusyTimeoutMs = 2000;

/// Even a reader creates side files beside a database in WAL mode, unless it is told that nothing can change.
/// That is true while no side files exist.
std::string uri_for_reading(const Path& file) {
  std::string uri = "file:";
  for (const char byte : file.native()) {
    uri += byte == '%' || byte == '?' || byte == '#' ? fmt::format("%{:02X}", byte) : std::string(1, byte);
  }
  const bool is_in_use = status_of(file.native() + "-wal") || status_of(file.native() + "-journal");
  return is_in_use ? uri : uri + "?immutable=1";
}

AgentRecord::Value value_in_column(const SQLite::Column& column) {
  if (column.isInteger()) return column.getInt64();
  if (column.isFloat()) return column.getDouble();
  if (column.isText()) return column.getString();
  if (column.isBlob()) return AgentRecord::Blob{column.getString()};
  return nullptr;
}

/// After a writer was killed, nothing can be read until its transaction is rolled back. SQLite does that by
/// itself, but only for a connection that may write.
void read_committed_rows(const Path& file, const std::function<void(const SQLite::Database&)>& read) {
  try {
    return read({uri_for_reading(file), SQLite::OPEN_READONLY | SQLite::OPEN_URI, kAgentBusyTimeoutMs});
  } catch (const SQLite::Exception& error) {
    if (error.getExtendedErrorCode() != SQLITE_READONLY_ROLLBACK) throw;
  }
  read({file.native(), SQLite::OPEN_READWRITE, kAgentBusyTimeoutMs});
}

}  // namespace

void read_database(const Path& file, const std::function<void(const SQLite::Database&)>& read) {
  if (!is_ordinary_file(file)) return;
  try {
    read_committed_rows(file, read);
  } catch (const SQLite::Exception& error) {
    throw Error(ErrorKind::Failed, "app-database",
                fmt::format("Cannot read {}: {}.", file.string(), error.what()));
  }
}

void change_database(const Path& file, const std::function<void(SQLite::Database&)>& change) {
  try {
    SQLite::Database database(file.native(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                              kAgentBusyTimeoutMs);
    database.exec("PRAGMA secure_delete = ON");
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    change(database);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw Error(ErrorKind::Failed, "app-database",
                fmt::format("Cannot change {}: {}.", file.string(), error.what()));
  }
}

std::vector<AgentRecord> records_from(SQLite::Statement& query, const std::string& store) {
  std::vector<AgentRecord> rows;
  while (query.executeStep()) {
    AgentRecord& row = rows.emplace_back(AgentRecord{.store = store});
    for (int column = 0; column < query.getColumnCount(); ++column)
      row.cells.push_back({query.getColumnName(column), value_in_column(query.getColumn(column))});
  }
  return rows;
}

bool insert_row(SQLite::Database& database, const std::string& table, const AgentRecord& row,
                OnConflict on_conflict) {
  std::vector<std::string> columns;
  std::vector<const AgentRecord::Value*> values;
  SQLite::Statement known(database, "SELECT name FROM pragma_table_info(?)");
  known.bind(1, table);
  while (known.executeStep()) {
    const auto cell = std::ranges::find(row.cells, known.getColumn(0).getString(), &AgentRecord::Cell::name);
    if (cell == row.cells.end()) continue;
    columns.push_back(sql_identifier(cell->name));
    values.push_back(&cell->value);
  }

  SQLite::Statement insert(
      database, fmt::format("INSERT OR ABORT INTO {} ({}) VALUES ({}) {}", sql_identifier(table),
                            fmt::join(columns, ", "), fmt::join(std::string(columns.size(), '?'), ", "),
                            on_conflict == OnConflict::Skip ? "ON CONFLICT DO NOTHING" : ""));
  for (int index = 1; const AgentRecord::Value* value : values) bind_value(insert, index++, *value);
  return insert.exec() > 0;
}

void bind_value(SQLite::Statement& statement, int index, const AgentRecord::Value& value) {
  std::visit(Overloaded{
                 [&](std::nullptr_t) { statement.bind(index); },
                 [&](const AgentRecord::Blob& blob) {
                   statement.bind(index, blob.bytes.data(), static_cast<int>(blob.bytes.size()));
                 },
                 [&](const auto& plain) { statement.bind(index, plain); },
             },
             value);
}

}  // namespace wi
