#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "agents/agent.h"

namespace wi::codex {

/// Finds Codex's rollouts, and remembers which of them make up each reverted thread. Threads may share it.
///
/// A revert leaves the old file alone and starts a new one, which says how much of the history it keeps.
/// Reading the files in the order that they were made therefore gives the live history, with the undone turns
/// in between.
class ThreadFiles {
 public:
  ThreadFiles(Path home, Path sessions) : home_(std::move(home)), sessions_(std::move(sessions)) {}

  Path archive_folder() const { return home_ / "archived_sessions"; }

  /// Returns one log for each thread, which is its live file, and one for each further copy of a file.
  LogSearch search();
  /// Returns the files to read before `file`, as of the last search.
  std::vector<std::string> files_before(const std::string& file);
  /// Returns the live file of the thread that `file` belongs to. It searches again if a revert may have added
  /// one.
  std::string live_file(const std::string& file);

 private:
  /// Returns the files of the reverted thread that `file` belongs to, with the live one last, or else
  /// nothing.
  std::vector<std::string> chain_of(const std::string& file) const;

  Path home_;
  Path sessions_;
  std::mutex mutex_;
  std::map<std::string, std::vector<std::string>> chains_;  // The key is the thread's id.
  /// A revert's file goes into today's folder, so only the folders that changed last need watching.
  std::optional<std::vector<ChangeProbe>> recent_folders_;
};

}  // namespace wi::codex
