#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "history/index/summary_indexer.h"
#include "session/ledger.h"

namespace wi {

class Database;

/// In state.db, a copy of each log's calls, for when the agent has deleted the log. Unlike the index it
/// cannot be rebuilt, so it is never emptied: trouble with it is a warning, and leaves it as it is. Safe to
/// share between threads and processes.
class CallArchive {
 public:
  struct Recalled {
    std::vector<LoggedCalls> calls_by_log;
    std::int64_t last_key = 0;  ///< Of those accounts.
  };

  /// With no folder it keeps nothing.
  CallArchive(Agents agents, const std::optional<Path>& state_folder);

  /// Copies the calls of those logs that have changed. `logs` are all that there are.
  void keep(std::span<const IndexedLog> logs, SummaryIndexer& summary_indexer);
  /// As `keep`, and returns the sessions that were kept and that `logs` no longer hold.
  Recalled keep_and_recall(std::span<const IndexedLog> logs, SummaryIndexer& summary_indexer);
  /// Whatever is kept from now on gets a higher one.
  std::int64_t last_key();

  std::optional<Warning> warning();

 private:
  void use(const std::function<void(Database&)>& work);

  Agents agents_;
  std::optional<Path> state_folder_;
  std::mutex turn_;  // SQLite waits for a lock by sleeping, so among many threads one can lose every time
  std::mutex mutex_;
  std::optional<Warning> warning_;
};

}  // namespace wi
