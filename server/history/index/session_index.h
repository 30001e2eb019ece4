#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "history/index/cache_database.h"
#include "history/index/log_version.h"
#include "history/replay/replay.h"

namespace wi {

/// Processes with other agent homes may share the index, so an id alone is not enough.
struct SessionKey {
  std::string agent;
  std::string log_folder;
  std::string id;

  SessionKey(const Agent& of, std::string session_id)
      : agent(of.name()), log_folder(of.log_folder()), id(std::move(session_id)) {}
};

/// Tells whoever holds a copy of an outline how much of it to fetch again.
struct OutlineStamp {
  std::string revision;  ///< Changes with the log.
  std::string
      epoch;  ///< While this stays the same, so do the first `settled` entries and `settled_calls` calls.
  std::int64_t settled = 0;
  std::int64_t settled_calls = 0;
};

struct IndexedSession {
  LogVersion version;
  SessionSummary summary;
  OutlineStamp outline_stamp;
};

/// The cache of replays on disk. What was stored may be gone at any time, and is then replayed. Safe to
/// share between threads and processes.
class SessionIndex {
 public:
  struct Resumable {
    IndexedSession session;
    std::optional<Bookmark> bookmark;
  };

  struct Found {
    IndexedSession session;
    SessionRecords records;
  };

  /// With no folder the index is in memory.
  explicit SessionIndex(const std::optional<Path>& state_folder);

  std::optional<Found> find(const SessionKey& key, const ReadOptions& options);
  std::optional<Resumable> find_resumable(const SessionKey& key);

  /// `resumed_from` is the version whose bookmark the replay began at, if any. Stores nothing and returns
  /// false if the index has moved on from that version meanwhile.
  bool store(const SessionKey& key, const IndexedSession& session, const Replay& replay,
             const std::optional<LogVersion>& resumed_from);

  /// Forgets the sessions of this agent whose ids are no more.
  void keep_only(const Agent& agent, const std::function<bool(const std::string&)>& exists);

  std::optional<Warning> warning() { return cache_.warning(); }

 private:
  CacheDatabase cache_;
};

/// Keeps the index level with logs, each when it is asked about. Safe to share between threads.
class SessionIndexer {
 public:
  explicit SessionIndexer(const std::optional<Path>& state_folder) : index_(state_folder) {}

  /// What a fresh replay of `log` would give, for the cost of reading what was appended since the last
  /// time. Throws std::system_error if the log cannot be read, and `log-changed` if it never holds still.
  SessionIndex::Found read(const Agent& agent, const std::string& id, const Path& log,
                           const ReadOptions& options);

  SessionIndex& index() { return index_; }

 private:
  /// While one is held, other threads wait to read the same log rather than replay it as well.
  class Turn;

  /// Returns false if the log was rewritten meanwhile, or if another process stored its own replay first.
  bool try_to_catch_up(const Agent& agent, const SessionKey& key, const Path& log);

  SessionIndex index_;
  std::mutex mutex_;
  std::condition_variable turn_ended_;
  std::set<Path> being_read_;
};

}  // namespace wi
