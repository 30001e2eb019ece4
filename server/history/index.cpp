#include "history/index.h"

#include "base/sqlite.h"
#include "history/index_files.h"
#include "history/record_tables.h"
#include "history/saved_state.h"

namespace wi {
namespace {

constexpr const char* kSessionsTable = R"(
  CREATE TABLE IF NOT EXISTS sessions (
    key INTEGER PRIMARY KEY,
    agent TEXT NOT NULL, log_folder TEXT NOT NULL, id TEXT NOT NULL,
    session BLOB NOT NULL,
    bookmark BLOB NOT NULL,
    context BLOB NOT NULL,
    thread BLOB NOT NULL,
    UNIQUE (agent, log_folder, id));
)";

struct SessionRow {
  std::int64_t key;
  IndexedSession session;
};

std::optional<SessionRow> read_session(Database& database, const SessionKey& key) {
  auto row = database.query("SELECT key, session FROM sessions WHERE agent = ? AND log_folder = ? AND id = ?",
                            key.agent, key.log_folder, key.id);
  if (!row.next_row()) return std::nullopt;
  return SessionRow{row.integer(0), load_session(row.bytes(1))};
}

Records read_records(Database& database, const SessionRow& row, const Wanted& wanted) {
  const Summary& summary = row.session.summary;
  const auto total = static_cast<std::size_t>(summary.entry_count);
  Records records;
  records.entries =
      read_rows<OutlineEntry>(database, row.key, static_cast<std::int64_t>(wanted.outline.first(total)),
                              static_cast<std::int64_t>(wanted.outline.end(total)));
  if (wanted.calls) records.calls = read_rows<ModelCall>(database, row.key, 0, summary.call_count);
  if (wanted.calls_of_entry) records.calls = read_calls_of_entry(database, row.key, *wanted.calls_of_entry);
  if (wanted.tool_uses) records.tool_uses = read_rows<ToolUse>(database, row.key, 0, summary.tool_use_count);
  if (wanted.window) {
    auto context = database.query("SELECT context FROM sessions WHERE key = ?", row.key);
    context.next_row();
    records.window = load_window(context.bytes(0));
  }
  if (wanted.thread) {
    auto thread = database.query("SELECT thread FROM sessions WHERE key = ?", row.key);
    thread.next_row();
    records.thread = load_thread(thread.bytes(0));
  }
  return records;
}

/// Made before the write lock is taken.
struct SavedSession {
  std::string session;
  std::string bookmark;
  std::string window;
  std::string thread;
};

std::int64_t write_session(Database& database, const SessionKey& key, const SavedSession& saved) {
  auto row = database.query(
      "INSERT INTO sessions VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)"
      " ON CONFLICT DO UPDATE SET session = ?4, bookmark = ?5, context = ?6, thread = ?7 RETURNING key",
      key.agent, key.log_folder, key.id, Database::Blob{saved.session}, Database::Blob{saved.bookmark},
      Database::Blob{saved.window}, Database::Blob{saved.thread});
  row.next_row();
  return row.integer(0);
}

}  // namespace

Index::Index(const std::optional<Path>& state_folder)
    : cache_(index_file(state_folder, ""), kSessionsTable + record_tables_schema()) {}

std::optional<Index::Found> Index::find(const SessionKey& key, const Wanted& wanted) {
  std::optional<Found> found;
  cache_.use([&](Database& database) {
    const auto snapshot = database.begin_reading();
    std::optional<SessionRow> row = read_session(database, key);
    if (!row) return;
    Records records = read_records(database, *row, wanted);
    found = {std::move(row->session), std::move(records)};
  });
  return found;
}

std::optional<Index::Resumable> Index::find_resumable(const SessionKey& key) {
  std::optional<Resumable> found;
  cache_.use([&](Database& database) {
    auto row =
        database.query("SELECT session, bookmark FROM sessions WHERE agent = ? AND log_folder = ? AND id = ?",
                       key.agent, key.log_folder, key.id);
    if (row.next_row()) found = {load_session(row.bytes(0)), load_bookmark(row.bytes(1))};
  });
  return found;
}

bool Index::store(const SessionKey& key, const IndexedSession& session, const Replay& replay,
                  const std::optional<LogVersion>& resumed_from) {
  const SavedSession saved{save_session(session), save_bookmark(replay.bookmark),
                           save_window(replay.records.window), save_thread(replay.records.thread)};
  bool is_stored = false;
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    if (resumed_from) {
      const std::optional<SessionRow> row = read_session(database, key);
      if (!row || row->session.version != *resumed_from) return;
    }
    write_records(database, write_session(database, key, saved), replay.records, session.summary);
    transaction.commit();
    is_stored = true;
  });
  return is_stored;
}

void Index::keep_only(const Agent& agent, const std::function<bool(const std::string&)>& exists) {
  cache_.use([&](Database& database) {
    std::vector<std::int64_t> gone;
    for (auto rows = database.query("SELECT key, id FROM sessions WHERE agent = ? AND log_folder = ?",
                                    agent.name(), agent.log_folder());
         rows.next_row();) {
      if (!exists(rows.bytes(1))) gone.push_back(rows.integer(0));
    }
    for (const std::int64_t key : gone) database.run("DELETE FROM sessions WHERE key = ?", key);
  });
}

}  // namespace wi
