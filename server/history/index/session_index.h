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

/// index/ caches what replays give, in SQLite files that can always be rebuilt (cache_database.h).
/// `SessionIndexer` below keeps the full figures of each session that has been asked about, summary_indexer.h
/// keeps a summary of every log for lists and reports, and text_index.h keeps the text for search.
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
  std::string revision;  ///< It changes whenever the log does.
  /// This random id stays the same while the log is only appended to. For that long, the first `settled`
  /// entries and the first `settled_calls` calls do not change.
  std::string epoch;
  std::int64_t settled = 0;
  std::int64_t settled_calls = 0;
};

struct IndexedSession {
  LogVersion version;
  SessionSummary summary;
  OutlineStamp outline_stamp;
};

/// Stores the results of replays. Anything stored may be gone at any time, and the log is then replayed
/// again. Threads and processes may share it.
class SessionIndex {
 public:
  struct Resumable {
    IndexedSession session;
    std::optional<Bookmark> bookmark;
  };

  struct SessionWithRecords {
    IndexedSession session;
    SessionRecords records;
  };

  /// With no state folder, the index is kept in memory.
  explicit SessionIndex(const std::optional<Path>& state_folder);

  std::optional<SessionWithRecords> find(const SessionKey& key, const ReadOptions& options);
  std::optional<Resumable> find_resumable(const SessionKey& key);
  /// Returns the window items that the bookmark omits. Returns none if the index has moved on, and `store`
  /// then refuses the replay.
  std::vector<WindowItem> omitted_items(const SessionKey& key, const Resumable& resumable);

  /// `resumed_from` is the version whose bookmark the replay began at, if any. Stores nothing and returns
  /// false if the index has moved on from that version meanwhile.
  bool store(const SessionKey& key, const IndexedSession& session, Replay replay,
             const std::optional<LogVersion>& resumed_from);

  /// Deletes each of this agent's sessions for whose id `exists` returns false.
  void keep_only(const Agent& agent, const std::function<bool(const std::string&)>& exists);

  std::optional<Warning> warning() { return cache_.warning(); }

 private:
  CacheDatabase cache_;
};

/// Brings a session's index up to date with its log when the session is asked about. Threads may share it.
class SessionIndexer {
 public:
  explicit SessionIndexer(const std::optional<Path>& state_folder) : index_(state_folder) {}

  /// Returns what a fresh replay of `log` would give, but reads only what was appended since the last time.
  /// Throws std::system_error if the log cannot be read, and `log-changed` if it is rewritten during every
  /// attempt.
  SessionIndex::SessionWithRecords read(const Agent& agent, const std::string& id, const Path& log,
                                        const ReadOptions& options);

  SessionIndex& index() { return index_; }

 private:
  /// While a thread holds the lock on a log, other threads wait for its replay rather than making their own.
  class LogLock;

  /// Returns false if the log was rewritten meanwhile, or if another process stored its own replay first.
  bool try_to_catch_up(const Agent& agent, const SessionKey& key, const Path& log);

  SessionIndex index_;
  std::mutex mutex_;
  std::condition_variable log_unlocked_;
  std::set<Path> locked_logs_;
};

}  // namespace wi
