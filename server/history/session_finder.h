#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "history/discovery/catalog.h"
#include "history/index/catalog_store.h"

namespace wi {

/// Finds a few sessions at no cost for the others. It uses this process's snapshot if there is one, then the
/// one that an earlier process stored, and only then searches every folder. Threads may share it.
class SessionFinder {
 public:
  /// With no state folder, nothing is stored.
  SessionFinder(Catalog& catalog, const std::optional<Path>& state_folder);

  /// Makes it keep a snapshot of its own, which is quicker for a process that asks many times.
  void stay_resident() { store_.reset(); }

  /// Returns a snapshot that has the session, if it exists. The snapshot may be old.
  std::shared_ptr<const SessionSnapshot> with_session(const std::string& id);
  /// Returns a snapshot that has the session, if it exists, and all the subagents that it has now.
  std::shared_ptr<const SessionSnapshot> with_family(const std::string& id);
  /// Searches every folder, for when a snapshot has turned out to be wrong.
  std::shared_ptr<const SessionSnapshot> search_all();

  /// Returns the one id that starts or ends with `typed`. Throws `ambiguous-id` and `session-not-found`.
  std::string complete_id(const std::string& typed);
  /// Returns the sessions that began in `folder`, by any path that leads there, with their present statuses.
  std::vector<CatalogEntry> begun_in(const Path& folder);

 private:
  bool should_ask_store() const { return store_ && !catalog_.last(); }

  Catalog& catalog_;
  std::optional<CatalogStore> store_;
};

}  // namespace wi
