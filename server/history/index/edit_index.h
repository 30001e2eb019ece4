#pragma once

#include <span>
#include <string>
#include <vector>

#include "history/index/entry_index.h"
#include "history/replay/edit_reader.h"

namespace wi {

/// Caches which entries edited which files, and none of their text. The first blame builds it.
class EditIndex : public EntryIndex {
 public:
  /// One entry's edits of one file.
  struct Match {
    const IndexedLog* log = nullptr;
    std::string path;
    std::string moved_from;  ///< It is set if the entry moved a file from there to `path`.
    OutlineEntry entry;      ///< Only its index, turn, step and position are set.
  };

  EditIndex(Agents agents, const std::optional<Path>& state_folder);

  /// Returns the edits of the files with this name in any folder, since links give one folder many paths.
  /// `logs` must be all the logs that exist.
  std::vector<Match> find(std::span<const IndexedLog> logs, const std::string& file_name);
};

}  // namespace wi
