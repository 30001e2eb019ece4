#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "housekeeping/inventory.h"
#include "housekeeping/report.h"
#include "housekeeping/trash.h"

namespace wi::housekeeping {

/// All that a session that was asked for has on disk.
struct Chosen {
  Parcel parcel;
  const Inventory* inventory = nullptr;
  std::vector<const Shelved*> family;  ///< It and its subagents. None if only leftovers bear its id.
  std::optional<Report::Remark> gap;   ///< Why the parcel may not be the whole of it.
};

/// An id may be the start or end of a session's, of that of leftover files, or of one in `trash`. A subagent
/// that was asked for along with its parent comes with that. Throws `session-not-found` and `ambiguous-id`.
std::vector<Chosen> choose(const std::vector<std::string>& typed_ids, std::span<const Shelved> sessions,
                           std::span<const Inventory> inventories, std::span<const TrashEntry> trash);

/// Each id that has files or rows, subagents on their own. It needs no log to have been read: `sessions` only
/// gives titles.
std::vector<Chosen> choose_all(std::span<const Shelved> sessions, const Inventory& inventory);

/// Whether it is a fork that only refers to what came before it. Most forks hold a copy.
bool needs_parents_log(const Household& household, const Shelved& session);
Warning fork_needs_log(const Shelved& fork, std::string_view consequence);

/// For a log that the walk did not come to.
Report::Remark out_of_reach(const std::string& id, const std::string& log);

}  // namespace wi::housekeeping
