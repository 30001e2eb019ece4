#include "history/index/summary_store.h"

#include <utility>

#include "base/sqlite.h"
#include "history/index/cache_database.h"
#include "history/index/saved_state.h"

namespace wi {
namespace {

/// This is short, since the panel shows what is stored while the rest is being read.
constexpr std::chrono::milliseconds kTimeBetweenWrites(50);

// The table `cards` holds the logs' metadata. Every listing reads all of it, so the blobs have tables of
// their own.
constexpr const char* kSummarySchema = R"(
  CREATE TABLE IF NOT EXISTS cards (
    key INTEGER PRIMARY KEY,
    agent TEXT NOT NULL, log_folder TEXT NOT NULL, log TEXT NOT NULL, status INTEGER NOT NULL,
    id TEXT NOT NULL, title TEXT NOT NULL, cwd TEXT NOT NULL, parent_id TEXT NOT NULL,
    began_at INTEGER NOT NULL, updated_at INTEGER NOT NULL,
    is_subagent INTEGER NOT NULL, is_cleared INTEGER NOT NULL, is_turn_open INTEGER NOT NULL,
    is_readable INTEGER NOT NULL, has_warnings INTEGER NOT NULL, is_titled INTEGER NOT NULL,
    is_internal INTEGER NOT NULL, is_blank INTEGER NOT NULL, has_unknown_lines INTEGER NOT NULL,
    history_length INTEGER NOT NULL, project_folder TEXT NOT NULL, undone_lines BLOB NOT NULL,
    limits_reset_at INTEGER NOT NULL, is_stopped_by_limit INTEGER NOT NULL,
    UNIQUE (agent, log_folder, log));
  CREATE TABLE IF NOT EXISTS ledgers (
    key INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE, status INTEGER NOT NULL, ledger BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS summaries (
    key INTEGER PRIMARY KEY REFERENCES cards ON DELETE CASCADE, status INTEGER NOT NULL,
    session BLOB NOT NULL, bookmark BLOB NOT NULL);
)";

SummaryStore::StoredMetadata read_metadata(const Agent& agent, const Database::Query& row) {
  const auto flag = [&](int column) { return row.integer(column) != 0; };
  return {.metadata = {.agent = agent.name(),
                       .id = row.bytes(5),
                       .title = row.bytes(6),
                       .cwd = row.bytes(7),
                       .parent_id = row.bytes(8),
                       .is_subagent = flag(11),
                       .began_at = row.integer(9),
                       .updated_at = row.integer(10),
                       .is_cleared = flag(12),
                       .is_turn_open = flag(13),
                       .is_readable = flag(14),
                       .has_warnings = flag(15),
                       .is_titled = flag(16),
                       .is_internal = flag(17),
                       .is_blank = flag(18),
                       .has_unknown_lines = flag(19),
                       .history_length = row.integer(20),
                       .project_folder = row.bytes(21),
                       .limits_reset_at = row.integer(23),
                       .is_stopped_by_limit = flag(24)},
          .undone_lines = load_undone_lines(row.view(22)),
          .key = row.integer(0),
          .status_digest = row.integer(4)};
}

/// Returns the row's key.
std::int64_t write_metadata(Database& database, const IndexedLog& log, std::int64_t status) {
  database.run(
      "INSERT OR REPLACE INTO cards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
      "?, ?, ?, ?, ?)",
      log.agent, log.source->log_folder(), log.log, status, log.id, log.title, log.cwd, log.parent_id,
      log.began_at, log.updated_at, log.is_subagent, log.is_cleared, log.is_turn_open, log.is_readable,
      log.has_warnings, log.is_titled, log.is_internal, log.is_blank, log.has_unknown_lines,
      log.history_length, log.project_folder, Database::Blob{save_undone_lines(log.undone_lines)},
      log.limits_reset_at, log.is_stopped_by_limit);
  return database.last_key();
}

Ledger load_ledger(std::string_view bytes) {
  if (std::optional<Ledger> ledger = Ledger::unpack(bytes)) return std::move(*ledger);
  throw CorruptCache("a ledger fails its checksum");
}

}  // namespace

SummaryStore::SummaryStore(const std::optional<Path>& state_folder)
    : cache_(index_file(state_folder, "-survey"), kSummarySchema) {}

std::unordered_map<std::string, SummaryStore::StoredMetadata> SummaryStore::metadata_by_log(
    const Agents& agents) {
  std::unordered_map<std::string, StoredMetadata> known;
  cache_.use([&](Database& database) {
    known.clear();
    for (auto rows = database.query("SELECT * FROM cards"); rows.next_row();) {
      if (const Agent* const agent = find_agent(agents, rows.view(1), rows.view(2)))
        known.emplace(rows.bytes(3), read_metadata(*agent, rows));
    }
  });
  return known;
}

std::optional<SummaryStore::StoredMetadata> SummaryStore::metadata_of(const Agent& agent,
                                                                      const std::string& log) {
  std::optional<StoredMetadata> known;
  cache_.use([&](Database& database) {
    auto row = database.query("SELECT * FROM cards WHERE agent = ? AND log_folder = ? AND log = ?",
                              agent.name(), agent.log_folder(), log);
    if (row.next_row()) known = read_metadata(agent, row);
  });
  return known;
}

std::optional<SessionSummary> SummaryStore::summary(const IndexedLog& indexed_log) {
  std::optional<SessionSummary> found;
  cache_.use([&](Database& database) {
    auto row = database.query("SELECT session FROM summaries WHERE key = ? AND status = ?", indexed_log.key,
                              indexed_log.status.digest());
    if (row.next_row()) found = load_session(row.bytes(0)).summary;
  });
  return found;
}

std::vector<std::optional<Ledger>> SummaryStore::ledgers(std::span<const IndexedLog> logs) {
  std::vector<std::optional<Ledger>> found;
  cache_.use([&](Database& database) {
    found.clear();
    const auto snapshot = database.begin_reading();
    for (const IndexedLog& log : logs) {
      auto row = database.query("SELECT ledger FROM ledgers WHERE key = ? AND status = ?", log.key,
                                log.status.digest());
      found.push_back(row.next_row() ? std::optional(load_ledger(row.view(0))) : std::nullopt);
    }
  });
  found.resize(logs.size());
  return found;
}

std::optional<LogSummary> SummaryStore::resumable(const IndexedLog& indexed_log) {
  std::optional<LogSummary> found;
  cache_.use([&](Database& database) {
    auto row = database.query(
        "SELECT bookmark, session, ledger FROM summaries JOIN ledgers USING (key) WHERE key = ?",
        indexed_log.key);
    std::optional<Bookmark> bookmark = row.next_row() ? load_bookmark(row.bytes(0)) : std::nullopt;
    if (bookmark)
      found = {{}, load_ledger(row.view(2)), load_session(row.bytes(1)).version, std::move(bookmark)};
  });
  return found;
}

void SummaryStore::Writer::add(IndexedLog& log, const FileStatus& status, const LogSummary& log_summary) {
  write(enqueue({&log, status.digest(), log_summary.ledger.pack(),
                 save_session({log_summary.version, log_summary.summary}),
                 save_bookmark(log_summary.bookmark)}));
}

std::vector<SummaryStore::Writer::Row> SummaryStore::Writer::enqueue(Row row) {
  const std::scoped_lock lock(mutex_);
  pending_.push_back(std::move(row));
  --logs_left_;
  const auto now = std::chrono::steady_clock::now();
  if (logs_left_ > 0 && now - last_write_ < kTimeBetweenWrites) return {};
  last_write_ = now;
  return std::exchange(pending_, {});
}

void SummaryStore::Writer::write(const std::vector<Row>& rows) {
  if (rows.empty()) return;
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    for (const auto& [log, status, ledger, session, bookmark] : rows) {
      log->key = write_metadata(database, *log, status);
      database.run("INSERT INTO ledgers VALUES (?, ?, ?)", log->key, status, Database::Blob{ledger});
      database.run("INSERT INTO summaries VALUES (?, ?, ?, ?)", log->key, status, Database::Blob{session},
                   Database::Blob{bookmark});
    }
    transaction.commit();
  });
}

void SummaryStore::forget(const std::vector<std::int64_t>& keys) {
  if (keys.empty()) return;
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    for (const std::int64_t key : keys) database.run("DELETE FROM cards WHERE key = ?", key);
    transaction.commit();
  });
}

}  // namespace wi
