#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "history/discovery/catalog.h"
#include "history/index/cache_database.h"

namespace wi {

/// Keeps the latest `SessionSnapshot` for the next process, so that a hook or a command can find one session
/// without listing all the others. A lookup first checks the snapshot's probes, and finds nothing if sessions
/// may have come or gone since. The entries that it returns have no status. Threads and processes may share
/// it.
class CatalogStore {
 public:
  CatalogStore(Agents agents, const Path& state_folder);

  /// Returns the session with exactly this id, and its subagents at every depth.
  std::vector<CatalogEntry> family_of(const std::string& id);
  /// Returns only `text` if that is an id itself.
  std::vector<std::string> ids_containing(const std::string& text);
  /// Returns the sessions that began in a folder for which `is_wanted` is true.
  std::vector<CatalogEntry> begun_in(const std::function<bool(const std::string&)>& is_wanted);

  /// Returns what the logs' first lines said, however long ago.
  KnownStarts known_starts();
  void save(const SessionSnapshot& snapshot);

 private:
  /// Calls `look_up` unless the snapshot may be stale.
  template <typename Found>
  std::vector<Found> if_current(const std::function<std::vector<Found>(Database&)>& look_up);

  Agents agents_;
  /// Processes with other agent homes may share the file, and each set of homes has its own rows.
  std::int64_t scope_;
  CacheDatabase cache_;
};

}  // namespace wi
