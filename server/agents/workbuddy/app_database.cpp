#include "agents/workbuddy/app_database.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <algorithm>

#include "base/error.h"
#include "base/overloaded.h"

namespace wi::workbuddy {
namespace {

constexpr int kPatienceMs = 2000;

/// Even a reader makes side files beside a database in WAL mode, unless it is told that nothing can change.
/// That holds while there are none.
std::string uri_for_reading(const Path& file) {
  std::string uri = "file:";
  for (const char byte : file.native()) {
    uri += byte == '%' || byte == '?' || byte == '#' ? fmt::format("%{:02X}", byte) : std::string(1, byte);
  }
  const bool is_in_use = status_of(file.native() + "-wal") || status_of(file.native() + "-journal");
  return is_in_use ? uri : uri + "?immutable=1";
}

Record::Value value_of(const SQLite::Column& column) {
  if (column.isInteger()) return column.getInt64();
  if (column.isFloat()) return column.getDouble();
  if (column.isText()) return column.getString();
  if (column.isBlob()) return Record::Blob{column.getString()};
  return nullptr;
}

std::string as_identifier(std::string_view name) {
  std::string identifier = "\"";
  for (const char character : name) identifier.append(character == '"' ? 2 : 1, character);
  return identifier + '"';
}

std::vector<Record> select_rows(const SQLite::Database& database, const Path& file, const std::string& table,
                                const std::string& condition) {
  if (!database.tableExists(table)) return {};

  std::vector<Record> rows;
  SQLite::Statement query(database, fmt::format("SELECT * FROM {} WHERE {}", table, condition));
  while (query.executeStep()) {
    Record& row = rows.emplace_back(Record{.store = file.filename()});
    for (int column = 0; column < query.getColumnCount(); ++column) {
      row.cells.push_back({query.getColumnName(column), value_of(query.getColumn(column))});
    }
  }
  return rows;
}

/// After a writer was killed, nothing can be read until its transaction is rolled back. SQLite does that by
/// itself, but only for a connection that may write.
std::vector<Record> select_committed_rows(const Path& file, const std::string& table,
                                          const std::string& condition) {
  try {
    return select_rows({uri_for_reading(file), SQLite::OPEN_READONLY | SQLite::OPEN_URI, kPatienceMs}, file,
                       table, condition);
  } catch (const SQLite::Exception& error) {
    if (error.getExtendedErrorCode() != SQLITE_READONLY_ROLLBACK) throw;
  }
  return select_rows({file.native(), SQLite::OPEN_READWRITE, kPatienceMs}, file, table, condition);
}

}  // namespace

std::vector<Record> read_table(const Path& file, const std::string& table, const std::string& condition) {
  if (!is_ordinary_file(file)) return {};
  try {
    return select_committed_rows(file, table, condition);
  } catch (const SQLite::Exception& error) {
    throw Error(Fault::Failed, "app-database",
                fmt::format("Cannot read {}: {}.", file.string(), error.what()));
  }
}

void change_database(const Path& file, const std::function<void(SQLite::Database&)>& change) {
  try {
    SQLite::Database database(file.native(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kPatienceMs);
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    change(database);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw Error(Fault::Failed, "app-database",
                fmt::format("Cannot change {}: {}.", file.string(), error.what()));
  }
}

void insert_row(SQLite::Database& database, const std::string& table, const Record& row) {
  std::vector<std::string> columns;
  std::vector<const Record::Value*> values;
  SQLite::Statement known(database, fmt::format("SELECT name FROM pragma_table_info('{}')", table));
  while (known.executeStep()) {
    const auto cell = std::ranges::find(row.cells, known.getColumn(0).getString(), &Record::Cell::name);
    if (cell == row.cells.end()) continue;
    columns.push_back(as_identifier(cell->name));
    values.push_back(&cell->value);
  }

  SQLite::Statement insert(
      database, fmt::format("INSERT OR ABORT INTO {} ({}) VALUES ({})", table, fmt::join(columns, ", "),
                            fmt::join(std::string(columns.size(), '?'), ", ")));
  for (int index = 1; const Record::Value* value : values) bind_value(insert, index++, *value);
  insert.exec();
}

void bind_value(SQLite::Statement& statement, int index, const Record::Value& value) {
  std::visit(Overloaded{
                 [&](std::nullptr_t) { statement.bind(index); },
                 [&](const Record::Blob& blob) {
                   statement.bind(index, blob.bytes.data(), static_cast<int>(blob.bytes.size()));
                 },
                 [&](const auto& plain) { statement.bind(index, plain); },
             },
             value);
}

bool is_marked_deleted(const Record& row) {
  const Record::Value& time = row["deleted_at"];
  return time != Record::Value(nullptr) && time != Record::Value(std::int64_t{0});
}

}  // namespace wi::workbuddy
