#include "agents/codex/thread_tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <system_error>
#include <utility>

#include "agents/agent_database.h"
#include "agents/codex/rollout_file.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/sqlite.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

/// A column of one of these names says whose a row is. So does `id` in the table `threads`.
constexpr auto kIdColumns = std::to_array<std::string_view>(
    {"thread_id", "parent_thread_id", "child_thread_id", "session_id", "rollout", "rollout_id", "job_key"});

std::optional<std::string> configured_database_folder(const Path& home) {
  try {
    const toml::table config = toml::parse(InputFile(home / "config.toml").read_at(0, limits::kConfigBytes));
    return config["sqlite_home"].value_exact<std::string>();
  } catch (const std::runtime_error&) {
    return std::nullopt;  // Codex has no config file, or one that it cannot use either.
  }
}

void set_cell(AgentRecord& row, const std::string& name, AgentRecord::Value value) {
  const auto cell = std::ranges::find(row.cells, name, &AgentRecord::Cell::name);
  if (cell != row.cells.end()) cell->value = std::move(value);
}

bool has_row_with(const SQLite::Database& database, const std::string& table,
                  std::span<const AgentRecord::Cell> cells) {
  std::string sql = fmt::format("SELECT 1 FROM {} WHERE 1", sql_identifier(table));
  for (const AgentRecord::Cell& cell : cells) sql += fmt::format(" AND {} IS ?", sql_identifier(cell.name));
  SQLite::Statement query(database, sql);
  for (int index = 1; const AgentRecord::Cell& cell : cells) bind_value(query, index++, cell.value);
  return query.executeStep();
}

}  // namespace

Path database_folder(const Path& home) {
  std::optional<std::string> folder = configured_database_folder(home);
  if (!folder) folder = platform::variable("CODEX_SQLITE_HOME");
  return folder ? platform::absolute_path(*folder, home) : home;
}

std::vector<Path> thread_databases(const Path& folder) {
  std::vector<Path> files;
  for (const FolderEntry& entry : entries_of(folder)) {
    const bool is_wanted = matches_glob(entry.name, "*_[0-9]*.sqlite") && !entry.name.starts_with("logs_");
    if (is_wanted && is_ordinary_file(folder / entry.name)) files.push_back(folder / entry.name);
  }
  std::ranges::sort(files);
  return files;
}

ThreadTables::ThreadTables(const SQLite::Database& database, const SessionKeys& keys)
    : ids_(keys.ids), logs_(keys.logs) {
  for (const Path& log : logs_) {
    if (const std::optional<RolloutName> name = parse_rollout_name(log.filename().native()))
      ids_.insert(name->rollout_id);
  }
  std::vector<Table> others;
  SQLite::Statement names(
      database, "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 ORDER BY rowid");
  while (names.executeStep()) {
    Table table = describe(database, names.getColumn(0).getString());
    (table.id_columns.empty() ? others : tables_).push_back(std::move(table));
  }
  add_detail_tables(std::move(others));
}

ThreadTables::Table ThreadTables::describe(const SQLite::Database& database, const std::string& name) {
  Table table{.name = name, .condition = "0"};
  SQLite::Statement columns(database,
                            "SELECT name, pk = 1 AND max(pk) OVER () = 1 AND type = 'INTEGER' COLLATE NOCASE"
                            " FROM pragma_table_info(?)");
  columns.bind(1, name);
  while (columns.executeStep()) {
    const std::string column = columns.getColumn(0).getString();
    if (columns.getColumn(1).getInt() != 0) table.number_column = column;
    if (std::ranges::count(kIdColumns, column) == 0 && (name != "threads" || column != "id")) continue;
    table.condition =
        fmt::format("{}{} IN (SELECT value FROM json_each(?1))",
                    table.id_columns.empty() ? "" : table.condition + " OR ", sql_identifier(column));
    table.id_columns.push_back(column);
  }

  // A reference that names no column is to the other table's primary key.
  SQLite::Statement references(database, R"(
    SELECT "from", "table", coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk = 1)), on_delete
    FROM pragma_foreign_key_list(?) GROUP BY id HAVING count(*) = 1)");
  references.bind(1, name);
  while (references.executeStep()) {
    const auto text = [&](int column) { return references.getColumn(column).getString(); };
    table.references.push_back({text(0), text(1), text(2), text(3)});
  }
  return table;
}

void ThreadTables::add_detail_tables(std::vector<Table> candidates) {
  // The list grows as it is walked, so that the details of details are found too.
  for (std::size_t next = 0; next < tables_.size(); ++next) {
    const Table owner = tables_[next];
    for (Table& table : candidates) {
      const auto reference = std::ranges::find_if(table.references, [&](const Reference& each) {
        return each.table == owner.name && each.on_delete == "CASCADE";
      });
      if (table.owner || reference == table.references.end()) continue;
      table.owner = *reference;
      table.condition =
          fmt::format("{} IN (SELECT {} FROM {} WHERE {})", sql_identifier(reference->column),
                      sql_identifier(reference->key), sql_identifier(owner.name), owner.condition);
      tables_.push_back(table);
    }
  }
}

const ThreadTables::Table* ThreadTables::find(const std::string& name) const {
  const auto table = std::ranges::find(tables_, name, &Table::name);
  return table == tables_.end() ? nullptr : &*table;
}

std::vector<AgentRecord> ThreadTables::read(const SQLite::Database& database,
                                            const std::string& store) const {
  std::vector<AgentRecord> rows;
  for (const Table& table : tables_) {
    SQLite::Statement query(
        database, fmt::format("SELECT * FROM {} WHERE {}", sql_identifier(table.name), table.condition));
    query.bind(1, Json::array(ids_).text());
    for (AgentRecord& row : records_from(query, store)) {
      row.table = table.name;
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

void ThreadTables::remove(SQLite::Database& database) const {
  for (const Table& table : tables_ | std::views::reverse) {
    SQLite::Statement removal(
        database, fmt::format("DELETE FROM {} WHERE {}", sql_identifier(table.name), table.condition));
    removal.bind(1, Json::array(ids_).text());
    removal.exec();
  }
}

void ThreadTables::adapt(const SQLite::Database& database, const Table& table, AgentRecord& row) const {
  const std::string old_path = row.text("rollout_path");
  const std::string old_name = old_path.substr(old_path.find_last_of("/\\") + 1);
  for (const Path& log : logs_) {
    if (without_compression_ending(log.filename().native()) == without_compression_ending(old_name) &&
        id_of(old_path) != id_of(log))
      set_cell(row, "rollout_path", (log.parent_path() / old_name).string());
  }
  for (const Reference& reference : table.references) {
    const std::array key{AgentRecord::Cell{reference.key, row[reference.column]}};
    if (reference.on_delete == "SET NULL" && !has_row_with(database, reference.table, key))
      set_cell(row, reference.column, nullptr);
  }
}

std::size_t ThreadTables::restore(SQLite::Database& database, std::span<const AgentRecord> rows) const {
  std::size_t count = 0;
  // This maps a table and a restored row's former number to its present one.
  std::map<std::pair<std::string, std::optional<std::int64_t>>, std::int64_t> numbers;
  for (AgentRecord row : rows) {
    const Table* const table = find(row.table);
    if (table == nullptr) continue;
    const auto is_ours = [&](const std::string& column) { return ids_.contains(row.text(column)); };
    if (!table->owner && std::ranges::none_of(table->id_columns, is_ours)) continue;
    if (const auto& owner = table->owner; owner && owner->key == find(owner->table)->number_column) {
      const auto number = numbers.find({owner->table, row.count(owner->column)});
      if (number == numbers.end()) continue;
      set_cell(row, owner->column, number->second);
    }
    adapt(database, *table, row);

    const std::optional<std::int64_t> former_number = row.count(table->number_column);
    bool is_inserted = insert_row(database, table->name, row, OnConflict::Skip);
    if (!is_inserted && former_number && !has_row_with(database, table->name, row.cells)) {
      set_cell(row, table->number_column, nullptr);
      is_inserted = insert_row(database, table->name, row, OnConflict::Skip);
    }
    if (!is_inserted) continue;
    numbers[{table->name, former_number}] = database.getLastInsertRowid();
    ++count;
  }
  return count;
}

}  // namespace wi::codex
