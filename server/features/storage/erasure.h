#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "features/storage/trash.h"
#include "history/index/index_erasure.h"

namespace wi::storage {

/// Erases what the state folder holds of the text of sessions that leave the trash for good: the index's
/// copies, the titles in the usage report, breakpoint hits and the notes of ended tasks. Their figures stay.
///
/// Only the trash knows which sessions those are. So the rows of state.db are changed before the entries are
/// erased, and all that follows is done again by any later emptying if this one is cut off.
class TextErasure {
 public:
  /// Changes the rows of state.db, if it can. Call this before `entries` are erased.
  TextErasure(const StorageContext& context, const Trash& trash, std::span<const TrashEntry* const> entries);

  /// Rewrites the databases, which takes free disk space. Call this after the entries are erased. It adds
  /// `text-not-erased` to the report's failures if any text may remain.
  void finish(OperationReport& report);

 private:
  void erase_state_rows();

  Path state_folder_;
  IndexErasure index_erasure_;
  /// These sessions had a log in the entries, or no longer exist.
  std::set<std::string> erased_ids_;
  /// These sessions still exist, or can still be restored.
  std::set<std::string> remaining_ids_;
  bool are_state_rows_erased_ = false;
  std::vector<Warning> warnings_;
};

}  // namespace wi::storage
