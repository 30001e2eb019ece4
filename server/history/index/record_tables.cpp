#include "history/index/record_tables.h"

#include <fmt/format.h>

#include <type_traits>

#include "base/sqlite.h"
#include "history/index/cache_database.h"

namespace wi {
namespace {

// Each table lists its columns once. Its schema, its statements and its reader all come from that list.

template <typename Row>
struct Table;

void token_columns(auto& tokens, auto column) {
  column("uncached_input", tokens.uncached_input);
  column("cache_read", tokens.cache_read);
  column("cache_write", tokens.cache_write);
  column("output", tokens.output);
}

void place_columns(auto& place, auto column) {
  column("entry", place.entry);
  column("turn", place.turn);
  column("step", place.step);
}

template <>
struct Table<OutlineEntry> {
  static constexpr std::string_view kName = "entries";

  static void columns(auto& entry, auto column) {
    column("position", entry.index);
    column("message_id", entry.message_id);
    column("time", entry.time);
    column("turn", entry.turn);
    column("step", entry.step);
    column("summary", entry.summary);
    column("reply", entry.reply);
    column("error", entry.error);
    column("tool_count", entry.tool_count);
    column("attachments", entry.attachments);
    column("compactions", entry.compactions);
    column("outcome", entry.outcome);
    column("is_steered", entry.is_steered);
    token_columns(entry.tokens, column);
    column("follows", entry.follows);
    column("failed_tool_count", entry.failed_tool_count);
    column("milliseconds", entry.milliseconds);
    column("log_source", entry.position.source);
    column("log_offset", entry.position.offset);
    column("lines_before", entry.position.lines_before);
  }
};

template <>
struct Table<ModelCall> {
  static constexpr std::string_view kName = "calls";

  static void columns(auto& call, auto column) {
    column("position", call.index);
    place_columns(call.place, column);
    column("time", call.time);
    column("began_at", call.began_at);
    column("model", call.model);
    token_columns(call.tokens, column);
    column("purpose", call.purpose);
    column("model_changed", call.changes.model);
    column("system_prompt_changed", call.changes.system_prompt);
    column("tools_changed", call.changes.tools);
    column("after_compaction", call.changes.compaction);
    column("after_pruning", call.changes.pruning);
    column("call_key", call.key);
    column("hour_cache_writes", call.hour_cache_writes);
    column("rate_modes", call.billing.modes.bits);
    column("web_searches", call.billing.web_searches);
    column("extra_requests", call.billing.extra_requests);
    column("context_tokens", call.context_tokens);
    column("is_advisor", call.is_advisor);
  }
};

template <>
struct Table<ToolUse> {
  static constexpr std::string_view kName = "tool_uses";

  static void columns(auto& use, auto column) {
    column("position", use.index);
    place_columns(use.place, column);
    column("time", use.time);
    column("call_id", use.call_id);
    column("name", use.name);
    column("subject", use.subject);
    column("file", use.file);
    column("access", use.access);
    column("is_nested", use.is_nested);
    column("is_call", use.is_call);
    column("status", use.status);
    column("exit_code", use.exit_code);
    column("milliseconds", use.milliseconds);
    column("item_id", use.item_id);
    column("tokens", use.tokens);
    column("digest", use.digest);
    column("role", use.role);
    column("timeout", use.timeout_milliseconds);
    column("request", use.request);
    column("outcome", use.outcome);
    column("error", use.error);
  }
};

template <>
struct Table<Interval> {
  static constexpr std::string_view kName = "intervals";

  static void columns(auto& interval, auto column) {
    column("position", interval.index);
    column("kind", interval.kind);
    place_columns(interval.place, column);
    column("start_time", interval.start);
    column("end_time", interval.end);
    column("is_open", interval.is_open);
    column("call_id", interval.call_id);
    column("label", interval.label);
  }
};

template <typename Value>
constexpr bool kIsText = std::is_same_v<std::remove_cvref_t<Value>, std::string>;
template <typename Value>
constexpr bool kIsOptional = std::is_same_v<std::remove_cvref_t<Value>, std::optional<std::int64_t>>;

template <typename Row>
struct Statements {
  std::string create;
  std::string insert;
  std::string trim = fmt::format("DELETE FROM {} WHERE session_key = ? AND position >= ?", Table<Row>::kName);
  std::string select_range = select_where("position >= ? AND position < ?");
  std::string select_entry = select_where("entry = ?");

  Statements() {
    std::string columns;
    std::string placeholders;
    Row row;
    Table<Row>::columns(row, [&](const char* name, const auto& value) {
      columns += fmt::format("{} {}, ", name, kIsText<decltype(value)> ? "TEXT" : "INTEGER");
      placeholders += ", ?";
    });
    create = fmt::format(
        "CREATE TABLE IF NOT EXISTS {} (session_key INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE, "
        "{}PRIMARY KEY (session_key, position)) WITHOUT ROWID;",
        Table<Row>::kName, columns);
    insert = fmt::format("INSERT OR REPLACE INTO {} VALUES (?{})", Table<Row>::kName, placeholders);
  }

  static std::string select_where(std::string_view condition) {
    return fmt::format("SELECT * FROM {} WHERE session_key = ? AND {} ORDER BY position", Table<Row>::kName,
                       condition);
  }
};

template <typename Row>
const Statements<Row>& statements() {
  static const Statements<Row> made;
  return made;
}

template <typename Row>
void insert_rows(Database& database, std::int64_t session_key, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    Database::Query insert = database.query(statements<Row>().insert.c_str(), session_key);
    Table<Row>::columns(row, [&]<typename Value>(const char* /*name*/, const Value& value) {
      if constexpr (kIsText<Value> || kIsOptional<Value>) {
        insert.bind(value);
      } else {
        insert.bind(static_cast<std::int64_t>(value));
      }
    });
    insert.next_row();
  }
}

template <typename Row>
void write_rows(Database& database, std::int64_t session_key, const std::vector<Row>& rows,
                std::int64_t count) {
  database.run(statements<Row>().trim.c_str(), session_key, count);
  insert_rows(database, session_key, rows);
}

template <typename Row>
std::vector<Row> rows_of(Database::Query query) {
  std::vector<Row> rows;
  while (query.next_row()) {
    int column = 0;  // Column 0 is the session's key, which is skipped.
    Table<Row>::columns(rows.emplace_back(), [&]<typename Value>(const char* /*name*/, Value& value) {
      ++column;
      if constexpr (kIsText<Value>) {
        value = query.bytes(column);
      } else if (!kIsOptional<Value> || !query.is_null(column)) {
        value = static_cast<Value>(query.integer(column));
      }
    });
  }
  return rows;
}

}  // namespace

std::string record_tables_schema() {
  return statements<OutlineEntry>().create + statements<ModelCall>().create + statements<ToolUse>().create +
         statements<Interval>().create;
}

void write_records(Database& database, std::int64_t session_key, const SessionRecords& records,
                   const SessionSummary& summary) {
  write_rows(database, session_key, records.entries, summary.entry_count);
  database.run("DELETE FROM entries WHERE session_key = ? AND position <= ?", session_key,
               kFirstUndoneEntry - summary.undone_entry_count);
  insert_rows(database, session_key, records.undone_entries);
  write_rows(database, session_key, records.calls, summary.call_count);
  write_rows(database, session_key, records.tool_uses, summary.tool_use_count);
  write_rows(database, session_key, records.intervals, summary.interval_count);
}

template <typename Row>
std::vector<Row> read_rows(Database& database, std::int64_t session_key, std::int64_t first,
                           std::int64_t end) {
  if (first >= end) return {};
  auto rows = rows_of<Row>(database.query(statements<Row>().select_range.c_str(), session_key, first, end));
  if (std::ssize(rows) != end - first) throw CorruptCache(fmt::format("{} are missing", Table<Row>::kName));
  return rows;
}

template std::vector<OutlineEntry> read_rows(Database&, std::int64_t, std::int64_t, std::int64_t);
template std::vector<ModelCall> read_rows(Database&, std::int64_t, std::int64_t, std::int64_t);
template std::vector<Interval> read_rows(Database&, std::int64_t, std::int64_t, std::int64_t);
template std::vector<ToolUse> read_rows(Database&, std::int64_t, std::int64_t, std::int64_t);

std::vector<ModelCall> read_calls_of_entry(Database& database, std::int64_t session_key, std::int64_t entry) {
  return rows_of<ModelCall>(database.query(statements<ModelCall>().select_entry.c_str(), session_key, entry));
}

}  // namespace wi
