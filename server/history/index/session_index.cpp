#include "history/index/session_index.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/process/platform.h"
#include "base/sqlite.h"
#include "history/index/cache_database.h"
#include "history/index/record_tables.h"
#include "history/index/saved_state.h"

namespace wi {
namespace {

// A row of `window_items` holds the items that one replay added, the first of which is at `position`.
constexpr const char* kSessionsTable = R"(
  CREATE TABLE IF NOT EXISTS sessions (
    key INTEGER PRIMARY KEY,
    agent TEXT NOT NULL, log_folder TEXT NOT NULL, id TEXT NOT NULL,
    session BLOB NOT NULL,
    bookmark BLOB NOT NULL,
    context BLOB NOT NULL,
    thread BLOB NOT NULL,
    UNIQUE (agent, log_folder, id));
  CREATE TABLE IF NOT EXISTS window_items (
    session_key INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE, position INTEGER NOT NULL,
    items BLOB NOT NULL, UNIQUE (session_key, position));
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

std::vector<OutlineEntry> read_undone_entries(Database& database, std::int64_t session_key,
                                              std::int64_t count, Page page) {
  // Their indexes count down, so the page's end comes first.
  const auto index_after = [](std::size_t position) {
    return kFirstUndoneEntry - static_cast<std::int64_t>(position) + 1;
  };
  const auto total = static_cast<std::size_t>(count);
  std::vector<OutlineEntry> entries = read_rows<OutlineEntry>(
      database, session_key, index_after(page.end(total)), index_after(page.first(total)));
  std::ranges::reverse(entries);
  return entries;
}

std::vector<WindowItem> read_window_items(Database& database, std::int64_t session_key, std::int64_t count) {
  std::vector<WindowItem> items;
  auto rows = database.query(
      "SELECT items FROM window_items WHERE session_key = ? AND position < ? ORDER BY position", session_key,
      count);
  while (rows.next_row()) std::ranges::copy(load_window_items(rows.view(0)), std::back_inserter(items));
  if (std::ssize(items) != count) throw CorruptCache("window items are missing");
  return items;
}

void write_window_items(Database& database, std::int64_t session_key, const ContextWindow& window) {
  database.run("DELETE FROM window_items WHERE session_key = ? AND position >= ?", session_key,
               window.omitted_count);
  if (window.items.empty()) return;
  database.run("INSERT INTO window_items VALUES (?, ?, ?)", session_key, window.omitted_count,
               Database::Blob{save_window_items(window.items)});
}

SessionRecords read_records(Database& database, const SessionRow& row, const ReadOptions& options) {
  const SessionSummary& summary = row.session.summary;
  const auto total = static_cast<std::size_t>(summary.entry_count);
  SessionRecords records;
  records.entries =
      read_rows<OutlineEntry>(database, row.key, static_cast<std::int64_t>(options.outline.first(total)),
                              static_cast<std::int64_t>(options.outline.end(total)));
  records.undone_entries = read_undone_entries(database, row.key, summary.undone_entry_count, options.undone);
  if (options.calls) records.calls = read_rows<ModelCall>(database, row.key, 0, summary.call_count);
  if (options.calls_of_entry) records.calls = read_calls_of_entry(database, row.key, *options.calls_of_entry);
  if (options.tool_uses) records.tool_uses = read_rows<ToolUse>(database, row.key, 0, summary.tool_use_count);
  if (options.intervals)
    records.intervals = read_rows<Interval>(database, row.key, 0, summary.interval_count);
  if (options.window) {
    auto context = database.query("SELECT context FROM sessions WHERE key = ?", row.key);
    context.next_row();
    records.window = load_window(context.bytes(0));
    records.window.items =
        read_window_items(database, row.key, std::exchange(records.window.omitted_count, 0));
  }
  if (options.hand_off) {
    auto hand_off = database.query("SELECT thread FROM sessions WHERE key = ?", row.key);
    hand_off.next_row();
    records.hand_off = load_hand_off(hand_off.bytes(0));
  }
  return records;
}

/// A session is serialized before the write lock is taken, so that the lock is held briefly.
struct SerializedSession {
  std::string session;
  std::string bookmark;
  std::string window;
  std::string hand_off;
};

std::int64_t write_session(Database& database, const SessionKey& key, const SerializedSession& saved) {
  auto row = database.query(
      "INSERT INTO sessions VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)"
      " ON CONFLICT DO UPDATE SET session = ?4, bookmark = ?5, context = ?6, thread = ?7 RETURNING key",
      key.agent, key.log_folder, key.id, Database::Blob{saved.session}, Database::Blob{saved.bookmark},
      Database::Blob{saved.window}, Database::Blob{saved.hand_off});
  row.next_row();
  return row.integer(0);
}

IndexedSession make_indexed_session(LogVersion version, const Replay& replay, const IndexedSession* resumed) {
  OutlineStamp stamp{.revision = platform::random_hex(8)};
  const bool keeps_earlier_entries =
      resumed != nullptr && resumed->summary.inherited_entry_count == replay.summary.inherited_entry_count &&
      resumed->summary.inherited_call_count == replay.summary.inherited_call_count;
  stamp.epoch = keeps_earlier_entries ? resumed->outline_stamp.epoch : stamp.revision;
  if (replay.bookmark) {
    const SessionFold& fold = replay.bookmark->fold;
    stamp.settled = std::max<std::int64_t>(0, fold.outline.count() - 1);
    stamp.settled_calls = fold.calls.settled_count();
  }
  return {std::move(version), replay.summary, std::move(stamp)};
}

}  // namespace

SessionIndex::SessionIndex(const std::optional<Path>& state_folder)
    : cache_(index_file(state_folder, ""), kSessionsTable + record_tables_schema()) {}

std::optional<SessionIndex::SessionWithRecords> SessionIndex::find(const SessionKey& key,
                                                                   const ReadOptions& options) {
  std::optional<SessionWithRecords> found;
  cache_.use([&](Database& database) {
    const auto snapshot = database.begin_reading();
    std::optional<SessionRow> row = read_session(database, key);
    if (!row) return;
    SessionRecords records = read_records(database, *row, options);
    found = {std::move(row->session), std::move(records)};
  });
  return found;
}

std::optional<SessionIndex::Resumable> SessionIndex::find_resumable(const SessionKey& key) {
  std::optional<Resumable> found;
  cache_.use([&](Database& database) {
    auto row =
        database.query("SELECT session, bookmark FROM sessions WHERE agent = ? AND log_folder = ? AND id = ?",
                       key.agent, key.log_folder, key.id);
    if (row.next_row()) found = {load_session(row.bytes(0)), load_bookmark(row.bytes(1))};
  });
  return found;
}

std::vector<WindowItem> SessionIndex::omitted_items(const SessionKey& key, const Resumable& resumable) {
  std::vector<WindowItem> items;
  cache_.use([&](Database& database) {
    const auto snapshot = database.begin_reading();
    const std::optional<SessionRow> row = read_session(database, key);
    if (row && row->session.version == resumable.session.version)
      items = read_window_items(database, row->key, resumable.bookmark->fold.context.content.omitted_count);
  });
  return items;
}

bool SessionIndex::store(const SessionKey& key, const IndexedSession& session, Replay replay,
                         const std::optional<LogVersion>& resumed_from) {
  if (replay.bookmark && !replay.has_unsettled_lines) replay.bookmark->fold.context.omit_items();
  const SerializedSession saved{save_session(session), save_bookmark(replay.bookmark),
                                save_window_without_items(replay.records.window),
                                save_hand_off(replay.records.hand_off)};
  bool is_stored = false;
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    if (resumed_from) {
      const std::optional<SessionRow> row = read_session(database, key);
      if (!row || row->session.version != *resumed_from) return;
    }
    const std::int64_t session_key = write_session(database, key, saved);
    write_records(database, session_key, replay.records, session.summary);
    write_window_items(database, session_key, replay.records.window);
    transaction.commit();
    is_stored = true;
  });
  return is_stored;
}

void SessionIndex::keep_only(const Agent& agent, const std::function<bool(const std::string&)>& exists) {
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

class SessionIndexer::LogLock {
 public:
  LogLock(SessionIndexer& indexer, const Path& log) : indexer_(indexer), log_(log) {
    std::unique_lock lock(indexer_.mutex_);
    indexer_.log_unlocked_.wait(lock, [&] { return indexer_.locked_logs_.insert(log_).second; });
  }
  LogLock(const LogLock&) = delete;
  LogLock& operator=(const LogLock&) = delete;
  ~LogLock() {
    const std::scoped_lock lock(indexer_.mutex_);
    indexer_.locked_logs_.erase(log_);
    indexer_.log_unlocked_.notify_all();
  }

 private:
  SessionIndexer& indexer_;
  const Path& log_;
};

SessionIndex::SessionWithRecords SessionIndexer::read(const Agent& agent, const std::string& id,
                                                      const Path& log, const ReadOptions& options) {
  const SessionKey key(agent, id);
  const std::optional<FileStatus> status = agent.status_of_log(log);
  std::optional<SessionIndex::SessionWithRecords> found = index_.find(key, options);
  if (found && status && found->session.version.is_unchanged(log, *status)) return std::move(*found);

  const LogLock log_lock(*this, log);
  retry_while_log_changes(log, [&] {
    // What was just stored is missing only if the index was found corrupt and emptied in between.
    found = try_to_catch_up(agent, key, log) ? index_.find(key, options) : std::nullopt;
    return found.has_value();
  });
  return std::move(*found);
}

bool SessionIndexer::try_to_catch_up(const Agent& agent, const SessionKey& key, const Path& log) {
  const std::optional<SessionIndex::Resumable> known = index_.find_resumable(key);
  const OpenLog open_log(agent, log);
  if (known && known->session.version.is_unchanged(log, open_log.status)) return true;

  const LogVersion version = LogVersion::of(open_log);
  const bool can_resume = known && known->bookmark && known->session.version.is_continued_by(open_log);
  Replay read = can_resume ? replay(open_log, *known->bookmark, ReadOptions::everything(),
                                    [&] { return index_.omitted_items(key, *known); })
                           : replay(open_log);
  if (version.was_rewritten(open_log)) return false;
  const bool is_resumed = can_resume && !read.has_started_over;
  const IndexedSession session = make_indexed_session(version, read, is_resumed ? &known->session : nullptr);
  return index_.store(key, session, std::move(read),
                      is_resumed ? std::optional(known->session.version) : std::nullopt);
}

}  // namespace wi
