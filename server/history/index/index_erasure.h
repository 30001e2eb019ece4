#pragma once

#include <set>
#include <string>

#include "base/fs/path.h"

namespace wi {

/// Says which sessions' text must leave the index.
struct IndexErasure {
  /// The sessions with these ids stay, and all others go.
  std::set<std::string> kept_ids;
  /// These logs go even if a file has their path again. So does every log that no longer exists.
  std::set<std::string> erased_logs;
};

/// Removes sessions from the index so that none of their text stays in its files, even while other processes
/// have those open. The index files of other releases are deleted. Throws std::runtime_error.
///
/// It goes by each file's own schema. A table that holds a session's text needs a column `log` with the log's
/// path, or the columns `agent` and `id`, or its rows must be deleted along with those of such a table.
void erase_from_index(const Path& state_folder, const IndexErasure& erasure);

}  // namespace wi
