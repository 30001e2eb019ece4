#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "history/discovery/indexed_log.h"
#include "history/index/cache_database.h"
#include "history/index/log_version.h"
#include "history/replay/replay.h"
#include "session/ledger.h"

namespace wi {

/// Holds what skimming a log gives.
struct LogSummary {
  SessionSummary summary;
  Ledger ledger;
  LogVersion version;
  std::optional<Bookmark> bookmark;
};

/// Caches every log's `LogSummary`. Anything stored may be gone at any time. Threads and processes may share
/// it.
class SummaryStore {
 public:
  struct StoredMetadata {
    SessionMetadata metadata;
    UndoneLines undone_lines;
    std::int64_t key = 0;
    std::int64_t status_digest = 0;
  };

  /// Stores summaries in batches, since a transaction for each would write the same pages over and over.
  class Writer {
   public:
    Writer(SummaryStore& store, std::size_t log_count) : cache_(store.cache_), logs_left_(log_count) {}

    /// `log` gets its new key by the end of the writer's last `add`, and must not move or change until then.
    void add(IndexedLog& log, const FileStatus& status, const LogSummary& log_summary);

   private:
    struct Row {
      IndexedLog* log;
      std::int64_t status;
      std::string ledger;
      std::string session;
      std::string bookmark;
    };

    /// Returns the rows that are now due, if any.
    std::vector<Row> enqueue(Row row);
    void write(const std::vector<Row>& rows);

    CacheDatabase& cache_;
    std::mutex mutex_;
    std::size_t logs_left_;
    std::vector<Row> pending_;
    std::chrono::steady_clock::time_point last_write_ = std::chrono::steady_clock::now();
  };

  explicit SummaryStore(const std::optional<Path>& state_folder);

  /// Returns the stored metadata of these agents' logs, by each log's path.
  std::unordered_map<std::string, StoredMetadata> metadata_by_log(const Agents& agents);
  std::optional<StoredMetadata> metadata_of(const Agent& agent, const std::string& log);

  /// Returns nothing unless the stored summary was made when the log had the status in `indexed_log`.
  std::optional<SessionSummary> summary(const IndexedLog& indexed_log);
  /// Returns one item for each log. It is unset unless the stored ledger was made when the log had that
  /// status.
  std::vector<std::optional<Ledger>> ledgers(std::span<const IndexedLog> logs);
  /// Returns what is stored of the log, however old, if it has a bookmark. The result's `summary` is left
  /// empty.
  std::optional<LogSummary> resumable(const IndexedLog& indexed_log);

  void forget(const std::vector<std::int64_t>& keys);

  std::optional<Warning> warning() { return cache_.warning(); }

 private:
  CacheDatabase cache_;
};

}  // namespace wi
