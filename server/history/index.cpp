#include "history/index.h"

#include <algorithm>

#include "base/sqlite.h"
#include "history/saved_state.h"

namespace wi {
namespace {

/// Releases share a state folder. Any change to the schema, to a saved struct, or to what a decoder or a
/// fold makes of a log needs a new name here: "index-2.db", and so on.
constexpr const char* kFileName = "index.db";

constexpr const char* kSchema = R"(
  CREATE TABLE IF NOT EXISTS sessions (
    key INTEGER PRIMARY KEY,
    agent TEXT NOT NULL, log_folder TEXT NOT NULL, id TEXT NOT NULL,
    session BLOB NOT NULL,
    bookmark BLOB NOT NULL,
    UNIQUE (agent, log_folder, id));
  CREATE TABLE IF NOT EXISTS entries (
    session_key INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    message_id TEXT NOT NULL, time INTEGER NOT NULL, turn INTEGER NOT NULL,
    summary TEXT NOT NULL, reply TEXT NOT NULL, error TEXT NOT NULL,
    tool_count INTEGER NOT NULL, attachments INTEGER NOT NULL, compactions INTEGER NOT NULL,
    outcome INTEGER NOT NULL, is_steered INTEGER NOT NULL,
    PRIMARY KEY (session_key, position)) WITHOUT ROWID;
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

std::vector<OutlineEntry> read_entries(Database& database, const SessionRow& row, Page page) {
  const auto total = static_cast<std::size_t>(row.session.summary.entry_count);
  const std::size_t first = std::min(page.offset, total);
  const std::size_t count = std::min(page.limit, total - first);
  if (count == 0) return {};

  std::vector<OutlineEntry> entries;
  entries.reserve(count);
  auto rows = database.query(
      "SELECT position, message_id, time, turn, summary, reply, error, tool_count, attachments, compactions,"
      " outcome, is_steered FROM entries WHERE session_key = ? AND position >= ? ORDER BY position LIMIT ?",
      row.key, static_cast<std::int64_t>(first), static_cast<std::int64_t>(count));
  while (rows.next_row()) {
    entries.push_back({rows.integer(0), rows.bytes(1), rows.integer(2), rows.integer(3), rows.bytes(4),
                       rows.bytes(5), rows.bytes(6), rows.integer(7), rows.integer(8), rows.integer(9),
                       static_cast<Outcome>(rows.integer(10)), rows.integer(11) != 0});
  }
  if (entries.size() != count) throw CorruptCache("outline entries are missing");
  return entries;
}

std::int64_t write_session(Database& database, const SessionKey& key, const std::string& session,
                           const std::string& bookmark) {
  auto row = database.query(
      "INSERT INTO sessions (agent, log_folder, id, session, bookmark) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO "
      "UPDATE"
      " SET session = excluded.session, bookmark = excluded.bookmark RETURNING key",
      key.agent, key.log_folder, key.id, Database::Blob{session}, Database::Blob{bookmark});
  row.next_row();
  return row.integer(0);
}

void write_entries(Database& database, std::int64_t session_key, const std::vector<OutlineEntry>& entries) {
  database.run("DELETE FROM entries WHERE session_key = ? AND position >= ?", session_key,
               entries.empty() ? 0 : entries.front().index);
  for (const OutlineEntry& entry : entries) {
    database.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", session_key,
                 entry.index, entry.message_id, entry.time, entry.turn, entry.summary, entry.reply,
                 entry.error, entry.tool_count, entry.attachments, entry.compactions,
                 static_cast<std::int64_t>(entry.outcome), static_cast<std::int64_t>(entry.is_steered));
  }
}

}  // namespace

Index::Index(const std::optional<Path>& state_folder)
    : cache_(state_folder ? std::optional(*state_folder / kFileName) : std::nullopt, kSchema) {}

std::optional<Index::Outline> Index::find(const SessionKey& key, Page page) {
  std::optional<Outline> found;
  cache_.use([&](Database& database) {
    const auto snapshot = database.begin_reading();
    std::optional<SessionRow> row = read_session(database, key);
    if (!row) return;
    std::vector<OutlineEntry> entries = read_entries(database, *row, page);
    found = {std::move(row->session), std::move(entries)};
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
  const std::string saved_session = save_session(session);
  const std::string saved_bookmark = save_bookmark(replay.bookmark);
  bool is_stored = false;
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    if (resumed_from) {
      const std::optional<SessionRow> row = read_session(database, key);
      if (!row || row->session.version != *resumed_from) return;
    }
    write_entries(database, write_session(database, key, saved_session, saved_bookmark), replay.entries);
    transaction.commit();
    is_stored = true;
  });
  return is_stored;
}

void Index::keep_only(const Agent& agent, const std::set<std::string>& ids) {
  cache_.use([&](Database& database) {
    std::vector<std::int64_t> gone;
    for (auto rows = database.query("SELECT key, id FROM sessions WHERE agent = ? AND log_folder = ?",
                                    std::string(agent.name()), agent.log_folder().native());
         rows.next_row();) {
      if (!ids.contains(rows.bytes(1))) gone.push_back(rows.integer(0));
    }
    for (const std::int64_t key : gone) database.run("DELETE FROM sessions WHERE key = ?", key);
  });
}

}  // namespace wi
