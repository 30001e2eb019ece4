#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "agents/agent.h"
#include "base/fs/folder_watcher.h"

namespace wi {

struct ListedLog {
  std::shared_ptr<const Agent> agent;
  FoundLog found;
  FileStatus status;
};

/// Lists every agent's logs with their present statuses. Threads may share it.
class LogFinder {
 public:
  explicit LogFinder(Agents agents) : agents_(std::move(agents)) {}

  /// From now on it keeps the list, and checks only the logs that the system reports as written. Where the
  /// system cannot be relied on for that, it goes on checking them all.
  void start_watching();
  bool is_watching();

  /// Calls `use` with the logs. Their order stays the same for as long as none comes or goes.
  void with_logs(const std::function<void(std::span<const ListedLog>)>& use);

 private:
  void search();
  /// Returns false if the folders must be searched again.
  bool try_to_update();
  /// Returns false unless every folder was watched before the search began.
  bool watch_folders(std::span<const std::string> subagent_folders);

  Agents agents_;
  std::mutex mutex_;
  std::vector<ListedLog> logs_;
  std::vector<ChangeProbe> probes_;

  bool should_watch_ = false;
  std::optional<FolderWatcher> watcher_;
  std::chrono::steady_clock::time_point next_try_to_watch_;
  /// True if the watcher has reported every change since the last search.
  bool is_watched_ = false;
  std::unordered_map<std::string_view, ListedLog*> by_path_;
  /// These logs can be written under another name, which their folders' watches would not report.
  std::vector<ListedLog*> linked_logs_;
};

}  // namespace wi
