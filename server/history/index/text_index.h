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

/// The cache of every entry's prompt and replies, with their trigrams. It is built by the first search, in a
/// file of its own, so nothing else waits for it. Safe to share between threads and processes.
class TextIndex {
 public:
  struct Entry {
    const IndexedLog* log = nullptr;
    std::int64_t index = 0;
    Time time = 0;
    std::string_view message_id;
    std::string_view prompt;
    std::string_view replies;
  };

  TextIndex(Agents agents, const std::optional<Path>& state_folder);

  /// Catches up with `logs`, which are all that there are. Then calls `take` with each entry that may hold
  /// every word of `query`. If it has to start again, it calls `reset` first.
  void find(std::span<const IndexedLog> logs, const SearchQuery& query, const std::function<void()>& reset,
            const std::function<void(const Entry&)>& take);

  /// In bytes.
  const Progress& progress() const { return progress_; }
  std::optional<Warning> warning() { return cache_.warning(); }

 private:
  void catch_up(const IndexedLog& log);
  bool read(const IndexedLog& log);

  Agents agents_;
  CacheDatabase cache_;
  Progress progress_;
  std::mutex catching_up_;
};

}  // namespace wi
