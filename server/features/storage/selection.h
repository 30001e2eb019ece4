#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "features/storage/inventory.h"
#include "features/storage/report.h"
#include "features/storage/trash.h"

namespace wi::storage {

/// All that a session that was asked for has on disk.
struct Chosen {
  SessionFiles parcel;
  const Inventory* inventory = nullptr;
  std::vector<const IndexedLog*> family;       ///< It and its subagents. None if only leftovers bear its id.
  std::optional<OperationReport::Remark> gap;  ///< Why the parcel may not be the whole of it.
};

/// An id may be the start or end of a session's, of that of leftover files, or of one in `trash`. A subagent
/// that was asked for along with its parent comes with that. Throws `session-not-found` and `ambiguous-id`.
std::vector<Chosen> choose(const std::vector<std::string>& typed_ids, std::span<const IndexedLog> sessions,
                           std::span<const Inventory> inventories, std::span<const TrashEntry> trash);

/// Each id that has files or rows, subagents on their own. It needs no log to have been read: `sessions` only
/// gives titles.
std::vector<Chosen> choose_all(std::span<const IndexedLog> sessions, const Inventory& inventory);

/// Whether it is a fork that only refers to what came before it. Most forks hold a copy.
bool needs_parents_log(const StorageContext& context, const IndexedLog& session);
Warning fork_needs_log(const IndexedLog& fork, std::string_view consequence);

/// For a log that the walk did not come to.
OperationReport::Remark out_of_reach(const std::string& id, const std::string& log);

}  // namespace wi::storage
