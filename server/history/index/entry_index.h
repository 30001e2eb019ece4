#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>

#include "agents/open_log.h"
#include "base/process/threads.h"
#include "history/discovery/indexed_log.h"
#include "history/index/cache_database.h"
#include "session/outline.h"

namespace wi {

/// Keeps rows about the entries of every log, and reads a log that has grown only from its last entry on. It
/// is built when it is first asked, in a file of its own, so that nothing else waits for it. Threads and
/// processes may share it.
class EntryIndex {
 public:
  using LogsByKey = std::unordered_map<std::int64_t, const IndexedLog*>;

  /// What one read of a log has found.
  struct Batch {
    OutlineEntry last;  ///< The next read starts at this entry.
    /// Replaces the log's rows from `first_entry` on.
    std::function<void(Database& database, std::int64_t log_key, std::int64_t first_entry)> store;
  };
  using Reader = Batch (*)(const IndexedLog& log, const OpenLog& open_log, const OutlineEntry& first);

  /// The progress is counted in bytes of logs.
  const Progress& progress() const { return progress_; }
  std::optional<Warning> warning() { return cache_.warning(); }

 protected:
  /// The tables of `schema` refer to the table `logs`, and their rows are deleted with its rows.
  EntryIndex(Agents agents, std::optional<Path> file, const char* schema, Reader read);

  /// Brings the index up to date with `logs`, which must be all the logs that exist, and calls `query`. It
  /// calls it again if it has to start over. Throws `log-changed` if a log is rewritten during every attempt
  /// to read it.
  void look_up(std::span<const IndexedLog> logs,
               const std::function<void(Database&, const LogsByKey&)>& query);

 private:
  void catch_up(const IndexedLog& log);
  bool try_to_index(const IndexedLog& log);

  Agents agents_;
  Reader read_;
  std::string schema_;
  CacheDatabase cache_;
  Progress progress_;
  std::mutex mutex_;
};

}  // namespace wi
