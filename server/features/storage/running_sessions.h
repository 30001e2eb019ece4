#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "base/fs/file.h"
#include "features/storage/agent_storage.h"
#include "features/storage/inventory.h"
#include "features/storage/report.h"

namespace wi::storage {

/// Tells every process that shares the state folder which sessions our plugin has seen an agent open. The
/// word holds for as long as this lives, and ends with the process however that ends. Safe to share between
/// threads.
class Presence {
 public:
  /// `ids` takes the place of what was declared before. Throws std::system_error.
  void declare(const Path& state_folder, const std::set<std::string>& ids);

 private:
  std::mutex mutex_;
  Path folder_;
  FileHandle lock_;
};

/// What all that are alive have declared.
class OpenSessions {
 public:
  explicit OpenSessions(const Path& state_folder);
  bool contains(const std::string& id) const;

 private:
  std::set<std::string> marks_;
};

/// Knows which of one agent's sessions may be running. It touches no lock of the agent's.
class RunningSessionCheck {
 public:
  /// `inventory` must outlive it.
  RunningSessionCheck(const StorageContext& context, const Inventory& inventory);

  /// The reason, with the remedy.
  std::optional<std::string> why_running(const std::string& id) const;
  /// Likewise, for a log that has this status.
  std::optional<std::string> why_running(const FileStatus& log) const;
  bool is_said_to_run(const std::string& id) const { return running_.contains(id) || open_.contains(id); }
  bool is_recent(const FileStatus& status) const;

 private:
  const Inventory& inventory_;
  std::set<std::string> running_;
  OpenSessions open_;
  int idle_minutes_;
};

/// The refusal to give if the agent's app must not be disturbed now.
std::optional<OperationReport::Remark> while_app_runs(const SessionFiles& parcel);
/// Likewise, if the parcel has rows of the app's.
std::optional<OperationReport::Remark> while_app_holds_rows(const SessionFiles& parcel);

}  // namespace wi::storage
