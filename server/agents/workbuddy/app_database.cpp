#include "agents/workbuddy/app_database.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <algorithm>
#include <utility>

#include "agents/common/json_lines.h"
#include "agents/workbuddy/line.h"
#include "base/error.h"
#include "base/overloaded.h"
#include "base/text/text.h"
#include "session/event.h"

namespace wi::workbuddy {
namespace {

constexpr int kBusyTimeoutMs = 2000;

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

AgentRecord::Value value_of(const SQLite::Column& column) {
  if (column.isInteger()) return column.getInt64();
  if (column.isFloat()) return column.getDouble();
  if (column.isText()) return column.getString();
  if (column.isBlob()) return AgentRecord::Blob{column.getString()};
  return nullptr;
}

std::string as_identifier(std::string_view name) {
  std::string identifier = "\"";
  for (const char character : name) identifier.append(character == '"' ? 2 : 1, character);
  return identifier + '"';
}

std::vector<AgentRecord> select_rows(const SQLite::Database& database, const Path& file,
                                     const std::string& table, const std::string& condition) {
  if (!database.tableExists(table)) return {};

  std::vector<AgentRecord> rows;
  SQLite::Statement query(database, fmt::format("SELECT * FROM {} WHERE {}", table, condition));
  while (query.executeStep()) {
    AgentRecord& row = rows.emplace_back(AgentRecord{.store = file.filename()});
    for (int column = 0; column < query.getColumnCount(); ++column) {
      row.cells.push_back({query.getColumnName(column), value_of(query.getColumn(column))});
    }
  }
  return rows;
}

/// After a writer was killed, nothing can be read until its transaction is rolled back. SQLite does that by
/// itself, but only for a connection that may write.
std::vector<AgentRecord> select_committed_rows(const Path& file, const std::string& table,
                                               const std::string& condition) {
  try {
    return select_rows({uri_for_reading(file), SQLite::OPEN_READONLY | SQLite::OPEN_URI, kBusyTimeoutMs},
                       file, table, condition);
  } catch (const SQLite::Exception& error) {
    if (error.getExtendedErrorCode() != SQLITE_READONLY_ROLLBACK) throw;
  }
  return select_rows({file.native(), SQLite::OPEN_READWRITE, kBusyTimeoutMs}, file, table, condition);
}

SessionRow from_old_store(const AgentRecord& record) {
  SessionRow row;
  const bool is_whole = read_json_text(record.text("value"), [&](fields::Object& object) {
    fields::for_each_field(object, [&](std::string_view key, fields::Value value) {
      if (key == "conversationId") row.id = fields::text_of(value);
      if (key == "title") row.title = fields::text_of(value);
      if (key == "status") row.status = fields::text_of(value);
      if (key == "cwd") row.cwd = fields::text_of(value);
      if (key == "createdAt") row.created_at = time_in(value);
      if (key == "updatedAt") row.updated_at = time_in(value);
    });
  });
  return is_whole ? row : SessionRow{};
}

SessionRow from_new_store(const AgentRecord& record) {
  const std::string custom_title = record.text("custom_title");
  return {.id = record.text("id"),
          .title = trim(custom_title).empty() ? record.text("title") : custom_title,
          .status = record.text("status"),
          .cwd = record.text("cwd"),
          .model = record.text("model"),
          .created_at = record.count("created_at"),
          .updated_at = record.count("updated_at"),
          .is_deleted = is_marked_deleted(record)};
}

}  // namespace

std::vector<AgentRecord> read_table(const Path& file, const std::string& table,
                                    const std::string& condition) {
  if (!is_ordinary_file(file)) return {};
  try {
    return select_committed_rows(file, table, condition);
  } catch (const SQLite::Exception& error) {
    throw Error(ErrorKind::Failed, "app-database",
                fmt::format("Cannot read {}: {}.", file.string(), error.what()));
  }
}

void change_database(const Path& file, const std::function<void(SQLite::Database&)>& change) {
  try {
    SQLite::Database database(file.native(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, kBusyTimeoutMs);
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    change(database);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw Error(ErrorKind::Failed, "app-database",
                fmt::format("Cannot change {}: {}.", file.string(), error.what()));
  }
}

void insert_row(SQLite::Database& database, const std::string& table, const AgentRecord& row) {
  std::vector<std::string> columns;
  std::vector<const AgentRecord::Value*> values;
  SQLite::Statement known(database, fmt::format("SELECT name FROM pragma_table_info('{}')", table));
  while (known.executeStep()) {
    const auto cell = std::ranges::find(row.cells, known.getColumn(0).getString(), &AgentRecord::Cell::name);
    if (cell == row.cells.end()) continue;
    columns.push_back(as_identifier(cell->name));
    values.push_back(&cell->value);
  }

  SQLite::Statement insert(
      database, fmt::format("INSERT OR ABORT INTO {} ({}) VALUES ({})", table, fmt::join(columns, ", "),
                            fmt::join(std::string(columns.size(), '?'), ", ")));
  for (int index = 1; const AgentRecord::Value* value : values) bind_value(insert, index++, *value);
  insert.exec();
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

bool is_marked_deleted(const AgentRecord& row) {
  const AgentRecord::Value& time = row["deleted_at"];
  return time != AgentRecord::Value(nullptr) && time != AgentRecord::Value(std::int64_t{0});
}

bool SessionRow::is_working() const {
  const std::string word = ascii_lowercase(status);
  return word == "working" || word == "running";
}

std::optional<SessionRow> parse_session_row(const AgentRecord& record) {
  SessionRow row = record.store == kOldStore ? from_old_store(record) : from_new_store(record);
  row.title = excerpt(row.title, kTitleGraphemes);
  return row.id.empty() ? std::nullopt : std::optional(std::move(row));
}

std::vector<AgentRecord> read_session_records(const Path& store) {
  return store.filename() == kOldStore ? read_table(store, "ItemTable", "key GLOB 'session:*'")
                                       : read_table(store, "sessions");
}

const SessionRow* SessionRowCache::Snapshot::find(const std::string& id) const {
  const auto stored = by_id.find(id);
  return stored == by_id.end() ? nullptr : &stored->second.row;
}

std::shared_ptr<const SessionRowCache::Snapshot> SessionRowCache::current() {
  const std::scoped_lock lock(mutex_);
  if (snapshot_ && std::ranges::none_of(snapshot_->probes, &ChangeProbe::may_have_changed)) return snapshot_;

  Snapshot fresh;
  for (const Path& store : stores_) {
    fresh.probes.emplace_back(store);
    fresh.probes.emplace_back(store.native() + "-wal");
    try {
      for (const AgentRecord& record : read_session_records(store)) {
        if (const std::optional<SessionRow> row = parse_session_row(record))
          fresh.by_id.emplace(row->id, StoredRow{*row, store});
      }
    } catch (const Error& error) {
      fresh.warnings.push_back({error.code(), error.what()});
    }
  }
  snapshot_ = std::make_shared<const Snapshot>(std::move(fresh));
  return snapshot_;
}

}  // namespace wi::workbuddy
