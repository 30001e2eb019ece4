#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "agents/agent.h"

/// discovery/ finds out which sessions exist and where their logs are, reading only the start of each log.
/// Start at `Catalog`. indexed_log.h has the record of a log that lists and reports work with.
namespace wi {

/// Describes a session by its log's path and first line alone.
struct CatalogEntry {
  std::shared_ptr<const Agent> agent;
  std::string id;
  std::string id_from_path;
  std::string log;
  FileStatus status;
  std::optional<event::SessionStarted> start;
  bool is_copy = false;
  /// True if `log` has just been found to be the session's last source, so that the agent need not be asked.
  bool is_log_current = false;

  /// Returns the session's last source as it is now, or nothing if it is gone.
  std::optional<Path> current_log() const {
    return is_log_current ? std::optional<Path>(log) : agent->current_log(log);
  }
  /// Returns an empty text unless it counts as a subagent of some session.
  std::string parent_id() const {
    return !is_copy && start && start->is_subagent ? start->parent_id.value_or("") : "";
  }
};

/// Holds what a log's first line said when the log had the status with this digest.
struct KnownStart {
  std::int64_t status_digest = 0;
  std::optional<event::SessionStarted> start;
};

/// The key is a log's path.
using KnownStarts = std::unordered_map<std::string, KnownStart>;
/// The key is the id that a session's path implies. It is empty for the probes that are about all sessions.
using ProbesBySession = std::multimap<std::string, ChangeProbe>;

/// Returns a log's `SessionMetadata::history_length`. It is asked only about logs that claim the same id.
using HistoryLengthLookup = std::function<std::int64_t(const CatalogEntry&)>;

/// Lists the sessions that existed at one moment.
class SessionSnapshot {
 public:
  /// Searches every agent's folders. A log whose start is `known` is not read again unless it has changed.
  SessionSnapshot(const Agents& agents, const KnownStarts& known,
                  const HistoryLengthLookup& history_length_of);
  /// Holds only these sessions, whose ids must be unique.
  explicit SessionSnapshot(std::vector<CatalogEntry> entries) { add(entries); }

  const std::map<std::string, CatalogEntry>& entries() const { return entries_; }
  const ProbesBySession& probes() const { return probes_; }
  KnownStarts known_starts() const;
  const CatalogEntry* find(const std::string& id) const;
  /// Returns the session's subagents at every depth.
  std::vector<const CatalogEntry*> subagents_of(const std::string& id) const;

  /// True if the session may have gained a subagent in a way that `may_be_stale` does not see. For an id that
  /// is not here, it is true if any session may have, since the id could be that subagent's.
  bool may_lack_subagents(const std::string& id) const;
  /// True if sessions may have come or gone since the snapshot. It costs one `stat` for each project.
  bool may_be_stale() const;

 private:
  /// Moves the entries in.
  void add(std::span<CatalogEntry> entries);
  bool may_have_changed(const std::string& probe_key) const;

  std::map<std::string, CatalogEntry> entries_;
  std::multimap<std::string, std::string> subagent_ids_;  // The key is the parent's id.
  ProbesBySession probes_;
};

/// Keeps the latest snapshot of the agents' sessions. Threads may share it.
class Catalog {
 public:
  Catalog(Agents agents, HistoryLengthLookup history_length_of)
      : agents_(std::move(agents)), history_length_of_(std::move(history_length_of)) {}

  const Agents& agents() const { return agents_; }

  /// Returns the last snapshot that was taken, however old it is, or null if there is none.
  std::shared_ptr<const SessionSnapshot> last();
  /// Returns a snapshot that has every session that exists now.
  std::shared_ptr<const SessionSnapshot> current();
  /// Takes a new snapshot, so that the logs' paths, sizes and times are up to date as well.
  std::shared_ptr<const SessionSnapshot> refresh(const KnownStarts& known_before_first = {});

 private:
  Agents agents_;
  HistoryLengthLookup history_length_of_;
  std::mutex refresh_mutex_;
  std::mutex snapshot_mutex_;
  std::shared_ptr<const SessionSnapshot> snapshot_;
};

/// Tells whether any session has changed, cheaply enough to ask every second with 10,000 of them. It checks
/// the most recent logs each time, and a share of the others in turn. Only one thread may use it at a time.
class ChangeWatch {
 public:
  /// The first call returns true. `snapshot` must be the catalog's current one.
  bool has_changed(const std::shared_ptr<const SessionSnapshot>& snapshot, const Agents& agents);

 private:
  struct WatchedLog {
    const CatalogEntry* entry;
    std::int64_t digest;
  };

  static std::int64_t digest_of(const CatalogEntry& entry);

  std::shared_ptr<const SessionSnapshot> snapshot_;
  std::vector<WatchedLog> logs_;  // The logs that changed last come first.
  std::size_t next_old_ = 0;
  std::set<std::string> running_;
};

}  // namespace wi
