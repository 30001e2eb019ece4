#include "history/index/entry_index.h"

#include <new>
#include <system_error>
#include <utility>

#include "base/hash.h"
#include "history/index/log_version.h"
#include "history/index/saved_state.h"

namespace wi {
namespace {

constexpr const char* kLogTable = R"(
  CREATE TABLE IF NOT EXISTS logs (
    key INTEGER PRIMARY KEY, agent TEXT NOT NULL, log_folder TEXT NOT NULL, log TEXT NOT NULL,
    status INTEGER NOT NULL, inode INTEGER NOT NULL, size INTEGER NOT NULL, fingerprint INTEGER NOT NULL,
    entry INTEGER NOT NULL, log_source INTEGER NOT NULL, log_offset INTEGER NOT NULL, lines_before INTEGER NOT NULL,
    turn INTEGER NOT NULL, step INTEGER NOT NULL, UNIQUE (agent, log_folder, log));
)";

/// A row's status and fingerprint include this digest, since the entries' indexes depend on which lines are
/// undone.
std::uint64_t undone_digest(const IndexedLog& log) {
  return log.undone_lines.empty() ? 0 : quick_hash(save_undone_lines(log.undone_lines));
}

std::int64_t row_status(const IndexedLog& log, const FileStatus& status) {
  return status.digest() ^ static_cast<std::int64_t>(undone_digest(log));
}

/// If the log has only grown, this returns the last entry that was indexed, which may have grown too.
/// Otherwise it returns the start of the log.
OutlineEntry entry_to_resume_at(Database& database, const IndexedLog& log, const OpenLog& open_log) {
  auto row = database.query(
      "SELECT inode, size, fingerprint, entry, log_source, log_offset, lines_before, turn, step FROM logs"
      " WHERE agent = ? AND log_folder = ? AND log = ?",
      log.agent, log.source->log_folder(), log.log);
  if (!row.next_row()) return {.index = kBeforeFirstPrompt};
  const auto unsigned_at = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  const LogVersion known{log.log,
                         {.id = {open_log.status.id.device, unsigned_at(0)}},
                         unsigned_at(1),
                         unsigned_at(2) ^ undone_digest(log)};
  if (!known.is_continued_by(open_log)) return {.index = kBeforeFirstPrompt};
  return {.index = row.integer(3),
          .turn = row.integer(7),
          .step = row.integer(8),
          .position = {row.integer(4), unsigned_at(5), row.integer(6)}};
}

std::optional<std::int64_t> stored_status(Database& database, const IndexedLog& log) {
  auto row = database.query("SELECT status FROM logs WHERE agent = ? AND log_folder = ? AND log = ?",
                            log.agent, log.source->log_folder(), log.log);
  return row.next_row() ? std::optional(row.integer(0)) : std::nullopt;
}

/// Returns the row's key.
std::int64_t store_log(Database& database, const IndexedLog& log, const LogVersion& version,
                       const OutlineEntry& last) {
  const auto as_signed = [](std::uint64_t number) { return static_cast<std::int64_t>(number); };
  auto row = database.query(
      "INSERT INTO logs VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) ON CONFLICT DO "
      "UPDATE"
      " SET status = ?4, inode = ?5, size = ?6, fingerprint = ?7, entry = ?8, log_source = ?9,"
      " log_offset = ?10, lines_before = ?11, turn = ?12, step = ?13 RETURNING key",
      log.agent, log.source->log_folder(), log.log, row_status(log, version.status),
      as_signed(version.status.id.inode), as_signed(version.last_source_size),
      as_signed(version.fingerprint ^ undone_digest(log)), last.index, last.position.source,
      as_signed(last.position.offset), last.position.lines_before, last.turn, last.step);
  row.next_row();
  return row.integer(0);
}

void forget(Database& database, const IndexedLog& log) {
  database.run("DELETE FROM logs WHERE agent = ? AND log_folder = ? AND log = ?", log.agent,
               log.source->log_folder(), log.log);
}

struct KnownLogs {
  EntryIndex::LogsByKey by_key;
  std::vector<const IndexedLog*> changed;  ///< These logs' rows are out of date or missing.
  bool is_any_missing = false;
  /// Each pair is the key and the path of a log that no longer exists.
  std::vector<std::pair<std::int64_t, std::string>> gone;
};

KnownLogs match_rows(Database& database, const Agents& agents, std::span<const IndexedLog> logs) {
  std::unordered_map<std::string_view, const IndexedLog*> unseen;
  for (const IndexedLog& log : logs) {
    if (log.is_readable) unseen[log.log] = &log;
  }
  KnownLogs found;
  for (auto rows = database.query("SELECT key, log, status, agent, log_folder FROM logs"); rows.next_row();) {
    const Agent* const agent = find_agent(agents, rows.view(3), rows.view(4));
    if (agent == nullptr) continue;
    const auto log = unseen.extract(rows.view(1));
    // `logs` may be older than a row that another process has just added, and is about to search.
    if (!log && !agent->status_of_log(rows.bytes(1))) found.gone.emplace_back(rows.integer(0), rows.bytes(1));
    if (!log) continue;
    found.by_key[rows.integer(0)] = log.mapped();
    if (rows.integer(2) != row_status(*log.mapped(), log.mapped()->status))
      found.changed.push_back(log.mapped());
  }
  for (const auto& [path, log] : unseen) found.changed.push_back(log);
  found.is_any_missing = !unseen.empty();
  return found;
}

}  // namespace

EntryIndex::EntryIndex(Agents agents, std::optional<Path> file, const char* schema, Reader read)
    : agents_(std::move(agents)),
      read_(read),
      schema_(std::string(kLogTable) + schema),
      cache_(std::move(file), schema_.c_str()) {}

void EntryIndex::look_up(std::span<const IndexedLog> logs,
                         const std::function<void(Database&, const LogsByKey&)>& query) {
  const std::scoped_lock one_at_a_time(mutex_);
  // A second catch-up is needed if the query itself finds the file corrupt. It is made only for missing
  // logs, since a live log will always have changed again.
  constexpr int kMaxCatchUps = 2;
  for (int catch_ups = 0; catch_ups <= kMaxCatchUps; ++catch_ups) {
    KnownLogs known;
    bool is_done = false;
    cache_.use([&](Database& database) {
      // All is read in one snapshot, since another process may give a deleted log's key to a new log.
      auto snapshot = database.begin_reading();
      known = match_rows(database, agents_, logs);
      is_done =
          known.changed.empty() || (catch_ups > 0 && !known.is_any_missing) || catch_ups == kMaxCatchUps;
      if (is_done) query(database, known.by_key);
      snapshot.commit();
      for (const auto& [key, log] : known.gone)
        database.run("DELETE FROM logs WHERE key = ? AND log = ?", key, log);
    });
    if (is_done) return;
    read_newest_first(known.changed, progress_, [&](const IndexedLog& log) { catch_up(log); });
  }
}

void EntryIndex::catch_up(const IndexedLog& log) {
  // The rows of a log that cannot be read are out of date. The other logs can still be searched.
  const auto drop_log = [&] { cache_.use([&](Database& database) { forget(database, log); }); };
  try {
    retry_while_log_changes(log.log, [&] { return try_to_index(log); });
  } catch (const std::system_error&) {
    drop_log();
  } catch (const std::bad_alloc&) {
    drop_log();
  }
}

/// Returns false if the log or its rows were rewritten meanwhile, so that it must be read again.
bool EntryIndex::try_to_index(const IndexedLog& log) {
  std::optional<std::int64_t> status_before;
  cache_.use([&](Database& database) { status_before = stored_status(database, log); });
  const OpenLog open_log(*log.source, log.log);
  const LogVersion version = LogVersion::of(open_log);
  OutlineEntry first;
  cache_.use([&](Database& database) { first = entry_to_resume_at(database, log, open_log); });

  const Batch batch = read_(log, open_log, first);
  if (version.was_rewritten(open_log)) return false;
  bool is_stored = false;
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    // Another process may have stored a later read. Or the disk may have filled up, so that this is now the
    // database in memory, which lacks the earlier entries.
    if (stored_status(database, log) != status_before) return;
    // A read from the start replaces the undone entries too.
    batch.store(database, store_log(database, log, version, batch.last),
                first.index == kBeforeFirstPrompt ? -kMaxCount : first.index);
    transaction.commit();
    is_stored = true;
  });
  return is_stored;
}

}  // namespace wi
