#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/fs/file.h"

namespace wi {

/// Tells which files in some folders have been written. The system queues each change before the write
/// returns, so unlike `EventLoop::watch_folder` this is no mere hint. Only Linux has it.
class FolderWatcher {
 public:
  FolderWatcher();

  /// Returns false if changes in `folder` could go unreported. That is so on a network's disk, and once the
  /// watches would take more than a fair share of what the system allows. A missing folder is ignored.
  bool add(const std::string& folder);

  std::size_t folder_count() const { return folders_.size(); }

  /// Returns the paths of the files that were written since the last call. Returns nothing if anything else
  /// may have happened, such as that a file came or went.
  std::optional<std::vector<std::string>> take_written_files();

 private:
  FileHandle queue_;
  std::unordered_map<int, std::string> folders_;  // The key is the system's number for a watch.
};

}  // namespace wi
