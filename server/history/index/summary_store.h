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

/// What skimming a log gives.
struct LogSummary {
  SessionSummary summary;
  Ledger ledger;
  LogVersion version;
  std::optional<Bookmark> bookmark;
};

/// The cache of every log's survey. What was stored may be gone at any time. Safe to share between threads
/// and processes.
class SummaryStore {
 public:
  struct Known {
    SessionMetadata metadata;
    std::int64_t key = 0;
    std::int64_t status_digest = 0;
  };

  /// Stores surveys many at a time. A transaction for each would write the same pages over and over.
  class Writer {
   public:
    Writer(SummaryStore& store, std::size_t surveys) : cache_(store.cache_), still_to_come_(surveys) {}

    /// `log` gets its new key by the end of the last call, and must stay as it is until then.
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
    std::size_t still_to_come_;
    std::vector<Row> pending_;
    std::chrono::steady_clock::time_point last_taken_ = std::chrono::steady_clock::now();
  };

  explicit SummaryStore(const std::optional<Path>& state_folder);

  /// By the log's path.
  std::unordered_map<std::string, Known> metadata_by_log(const Agents& agents);
  std::optional<Known> metadata_of(const Agent& agent, const std::string& log);

  /// These are empty unless what is stored is of the log as `indexed` has it.
  std::optional<SessionSummary> summary(const IndexedLog& indexed);
  std::vector<std::optional<Ledger>> ledgers(std::span<const IndexedLog> logs);
  /// However old, but only if it has a bookmark. It comes without its summary.
  std::optional<LogSummary> resumable(const IndexedLog& indexed);

  void forget(const std::vector<std::int64_t>& keys);

  std::optional<Warning> warning() { return cache_.warning(); }

 private:
  CacheDatabase cache_;
};

}  // namespace wi
