#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>

#include "history/index.h"

namespace wi {

/// Keeps the index level with logs, each when it is asked about. Safe to share between threads.
class Indexer {
 public:
  explicit Indexer(const std::optional<Path>& state_folder) : index_(state_folder) {}

  /// What a fresh replay of `log` would give, for the cost of reading what was appended since the last
  /// time. Throws std::system_error if the log cannot be read.
  Index::Found read(const Agent& agent, const std::string& id, const Path& log, const Wanted& wanted);

  Index& index() { return index_; }

 private:
  /// While one is held, other threads wait to read the same log rather than replay it as well.
  class Turn;

  void catch_up(const Agent& agent, const SessionKey& key, const Path& log);

  Index index_;
  std::mutex mutex_;
  std::condition_variable turn_ended_;
  std::set<Path> being_read_;
};

}  // namespace wi
