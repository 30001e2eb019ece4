#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <string_view>

#include "base/process/threads.h"
#include "base/text/search_query.h"
#include "history/discovery/indexed_log.h"
#include "history/index/cache_database.h"

namespace wi {

/// Caches what the person and the models said in every entry, with their trigrams. The first search builds
/// it, in a file of its own, so that nothing else waits for it. Threads and processes may share it.
class TextIndex {
 public:
  struct Entry {
    const IndexedLog* log = nullptr;
    std::int64_t index = 0;
    Time time = 0;
    std::string_view message_id;
    std::string_view prompt;  ///< The words that the person answered tool calls with follow the prompt.
    std::string_view replies;
  };

  TextIndex(Agents agents, const std::optional<Path>& state_folder);

  /// Brings the index up to date with `logs`, which must be all the logs that exist. Then it calls `take`
  /// with each entry that may hold every word of `query`. It calls `reset` before the first entry, and again
  /// if it has to start over. Throws `log-changed` if a log is rewritten during every attempt to read it.
  void find(std::span<const IndexedLog> logs, const SearchQuery& query, const std::function<void()>& reset,
            const std::function<void(const Entry&)>& take);

  /// The progress is counted in bytes of logs.
  const Progress& progress() const { return progress_; }
  std::optional<Warning> warning() { return cache_.warning(); }

 private:
  void catch_up(const IndexedLog& log);
  bool try_to_index(const IndexedLog& log);

  Agents agents_;
  CacheDatabase cache_;
  Progress progress_;
  std::mutex search_mutex_;
};

}  // namespace wi
