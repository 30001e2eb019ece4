#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "history/log_version.h"
#include "history/replay.h"

namespace wi {

class Database;

/// Processes with other agent homes may share the index, so an id alone is not enough.
struct SessionKey {
  std::string agent;
  std::string home;
  std::string id;
};

/// Tells whoever holds a copy of an outline how much of it to fetch again.
struct OutlineStamp {
  std::string revision;  ///< Changes with the log.
  std::string epoch;     ///< While this stays the same, so do the first `settled` entries.
  std::int64_t settled = 0;
};

struct IndexedSession {
  LogVersion version;
  Summary summary;
  OutlineStamp outline_stamp;
};

struct Page {
  std::size_t offset = 0;
  std::size_t limit = 0;

  static constexpr Page everything() { return {0, SIZE_MAX}; }
};

/// The cache of replays in index.db. Safe to share between threads and processes.
///
/// No trouble with the file reaches the caller. A corrupt one is emptied, and one that cannot be used is
/// replaced by a database in memory. Either way the caller finds nothing, and replays.
class Index {
 public:
  struct Resumable {
    IndexedSession session;
    std::optional<Bookmark> bookmark;
  };

  struct Outline {
    IndexedSession session;
    std::vector<OutlineEntry> entries;
  };

  /// With no folder the index is in memory. Nothing is opened until it is needed.
  explicit Index(const std::optional<Path>& state_folder);
  ~Index();

  std::optional<Outline> find(const SessionKey& key, Page page);
  std::optional<Resumable> find_resumable(const SessionKey& key);

  /// `resumed_from` is the version whose bookmark the replay began at, if any. Stores nothing and returns
  /// false if the index has moved on from that version meanwhile.
  bool store(const SessionKey& key, const IndexedSession& session, const Replay& replay,
             const std::optional<LogVersion>& resumed_from);

  /// Forgets the other sessions of this agent and home.
  void keep_only(const std::string& agent, const std::string& home, const std::set<std::string>& ids);

  /// Says so if the file could not be used.
  std::optional<Warning> warning();

 private:
  template <typename Work>
  auto with_database(Work work);
  void give_up_on_file(const std::string& reason);

  std::mutex mutex_;
  std::optional<Path> file_;
  std::unique_ptr<Database> database_;
  std::mutex warning_mutex_;
  std::optional<Warning> warning_;
};

}  // namespace wi
