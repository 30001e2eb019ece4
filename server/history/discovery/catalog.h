#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "agents/agent.h"

namespace wi {

/// A session that has a log, known by its place and its first line alone.
struct CatalogEntry {
  std::shared_ptr<const Agent> agent;
  std::string id;
  std::string id_by_place;
  std::string log;
  FileStatus status;
  std::optional<event::SessionStarted> start;
  std::optional<ChangeProbe> subagent_probe;
  bool is_copy = false;
};

/// Which sessions there were at one moment.
class SessionSnapshot {
 public:
  /// Searches every agent's folders. The first line of a log that is as it was in `previous` is not read
  /// again.
  SessionSnapshot(const Agents& agents, const SessionSnapshot* previous);

  const std::map<std::string, CatalogEntry>& entries() const { return entries_; }
  const CatalogEntry* find(const std::string& id) const;
  /// Its subagents, and theirs.
  std::vector<const CatalogEntry*> subagents_of(const std::string& id) const;

  /// Whether this session may have gained a subagent, in a way that `may_be_stale` does not see.
  bool may_lack_subagents(const std::string& id) const;
  /// Whether sessions may have come or gone since. Costs one `stat` for each project.
  bool may_be_stale() const;

 private:
  std::map<std::string, CatalogEntry> entries_;
  std::multimap<std::string, std::string> subagent_ids_;  // by parent
  std::vector<ChangeProbe> probes_;
};

/// Keeps a census of the agents' sessions at hand. Safe to share between threads.
class Catalog {
 public:
  explicit Catalog(Agents agents) : agents_(std::move(agents)) {}

  const Agents& agents() const { return agents_; }

  /// The last one taken, however old.
  std::shared_ptr<const SessionSnapshot> last();
  /// One that has every session there is now.
  std::shared_ptr<const SessionSnapshot> current();
  /// One whose paths, sizes and times are up to date as well.
  std::shared_ptr<const SessionSnapshot> refresh();

 private:
  std::shared_ptr<const SessionSnapshot> stored();

  Agents agents_;
  std::mutex taking_;
  std::mutex storing_;
  std::shared_ptr<const SessionSnapshot> snapshot_;
};

/// Tells whether any session has changed, cheaply enough to ask every second with 10,000 of them. It looks at
/// the most recent logs each time, and at a share of the others in turn. For one thread at a time.
class ChangeWatch {
 public:
  /// True the first time. `snapshot` is the current one.
  bool has_changed(const std::shared_ptr<const SessionSnapshot>& snapshot, const Agents& agents);

 private:
  struct Watched {
    const CatalogEntry* entry;
    std::int64_t digest;
  };

  static std::int64_t digest_of(const CatalogEntry& entry);

  std::shared_ptr<const SessionSnapshot> snapshot_;
  std::vector<Watched> logs_;  // those that changed last come first
  std::size_t next_old_ = 0;
  std::set<std::string> running_;
};

}  // namespace wi
