#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "features/storage/inventory.h"
#include "features/storage/report.h"
#include "features/storage/trash.h"

namespace wi::storage {

/// Everything that one selected session has on disk.
struct Selection {
  SessionFiles files;
  const Inventory* inventory = nullptr;
  /// The session's log comes first, and its subagents' logs follow. It is empty if the selection was made
  /// from files and rows alone.
  std::vector<const IndexedLog*> family;
  /// It is set if `files` may miss part of the session, such as when a folder cannot be listed.
  std::optional<OperationReport::Problem> why_incomplete;
};

/// Selects the sessions that the typed ids name. Each may be the start or end of the id of a session, of
/// leftover files, or of an entry in `trash`. A subagent that is named along with its parent is selected only
/// as part of the parent. Throws `session-not-found` and `ambiguous-id`.
std::vector<Selection> select_sessions(const std::vector<std::string>& typed_ids,
                                       std::span<const IndexedLog> sessions,
                                       std::span<const Inventory> inventories,
                                       std::span<const TrashEntry> trash);

/// Selects every id that has files or rows, with each subagent on its own. No log needs to have been read:
/// `sessions` only supplies titles.
std::vector<Selection> select_all(std::span<const IndexedLog> sessions, const Inventory& inventory);

/// Returns the problem `out-of-reach`, for a log that exists but is not in the agent's inventory.
OperationReport::Problem out_of_reach_problem(const std::string& id, const std::string& log);

}  // namespace wi::storage
