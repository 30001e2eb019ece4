#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "history/index/summary_indexer.h"
#include "session/ledger.h"

/// archive/ holds what cannot be rebuilt from the logs. state_database.h opens state.db, which features use
/// for their own tables too, and `CallArchive` keeps there the model calls of logs that agents delete.
namespace wi {

class Database;

/// Keeps a copy of each log's model calls in state.db, for when the agent has deleted the log. Unlike the
/// index it cannot be rebuilt, so it is never emptied: a failure gives a warning and leaves the file as it
/// is. Threads and processes may share it.
class CallArchive {
 public:
  struct DeletedLogs {
    std::vector<LoggedCalls> calls_by_log;
    /// This is the highest archive key among the deleted logs.
    std::int64_t last_key = 0;
  };

  /// With no state folder, nothing is archived.
  CallArchive(Agents agents, const std::optional<Path>& state_folder);

  /// Copies the calls of the logs that have changed. `logs` must be all the logs that exist.
  void update(std::span<const IndexedLog> logs, SummaryIndexer& summary_indexer);
  /// Updates the archive, and returns the calls of the archived sessions that are no longer in `logs`.
  DeletedLogs update_and_load_deleted(std::span<const IndexedLog> logs, SummaryIndexer& summary_indexer);
  /// Returns the highest key in the archive. Whatever is archived afterwards gets a higher one.
  std::int64_t last_key();

  std::optional<Warning> warning();

 private:
  void with_database(const std::function<void(Database&)>& work);

  Agents agents_;
  std::optional<Path> state_folder_;
  /// Threads queue here, since SQLite waits for a lock by sleeping and one thread could lose every time.
  std::mutex database_mutex_;
  std::mutex warning_mutex_;
  std::optional<Warning> warning_;
};

/// Erases the archived titles of these sessions and of their subagents, and keeps their calls. A session
/// whose log still exists gets its title back when the archive is next updated.
void erase_archived_titles(Database& database, const std::set<std::string>& ids);

}  // namespace wi
