#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>

#include "app/open_sessions.h"
#include "base/fs/file.h"
#include "features/storage/agent_storage.h"
#include "features/storage/inventory.h"
#include "features/storage/report.h"

namespace wi::storage {

/// True if the session's last turn has not ended, and its log changed within `kLongestSilentTurn`.
bool has_open_turn(const IndexedLog& log);

/// Decides which of one agent's sessions may be running.
class RunningSessionCheck {
 public:
  /// `inventory` must outlive the check.
  RunningSessionCheck(const StorageContext& context, const Inventory& inventory);

  /// Returns why the session may be running and what the user can do, or nothing if it is idle.
  std::optional<std::string> why_running(const std::string& id) const;
  /// Returns a reason if a log with this status changed recently enough that its session may be running.
  std::optional<std::string> why_running(const FileStatus& log) const;
  /// True if the agent reports the session as running, or the plugin reports it as open.
  bool is_reported_running(const std::string& id) const;
  bool is_plugin_running() const { return open_.has_publisher(); }
  /// True if the file's modification time is within the idle minutes of now.
  bool is_recent(const FileStatus& status) const;

 private:
  const Inventory& inventory_;
  std::set<std::string> running_;
  OpenSessions open_;
  int idle_minutes_;
};

/// Returns the problem `app-running` if the agent's app is running, since its caches and databases must then
/// be left alone.
std::optional<OperationReport::Problem> refuse_if_app_running(const SessionFiles& files);
/// Returns the problem `app-running` if the agent's app is running and `files` includes database rows.
std::optional<OperationReport::Problem> refuse_rows_if_app_running(const SessionFiles& files);

}  // namespace wi::storage
