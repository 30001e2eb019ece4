#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "history/cache_database.h"
#include "history/log_version.h"
#include "history/replay.h"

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
  Summary summary;
  OutlineStamp outline_stamp;
};

/// The cache of replays on disk. What was stored may be gone at any time, and is then replayed. Safe to
/// share between threads and processes.
class Index {
 public:
  struct Resumable {
    IndexedSession session;
    std::optional<Bookmark> bookmark;
  };

  struct Found {
    IndexedSession session;
    Records records;
  };

  /// With no folder the index is in memory.
  explicit Index(const std::optional<Path>& state_folder);

  std::optional<Found> find(const SessionKey& key, const Wanted& wanted);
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

}  // namespace wi
