#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/fs/folder.h"
#include "base/json.h"
#include "features/storage/agent_storage.h"

namespace wi::storage {

/// The disk use of the agents, of their largest sessions and of the trash.
struct StorageReport {
  struct AgentTotals {
    std::string name;
    Path home;
    DiskUsage total;
    std::map<StorageCategory, DiskUsage> by_category;
    /// What cleaning each category would remove, with the default days to keep.
    std::map<StorageCategory, DiskUsage> freeable;
  };

  /// The files and rows that have one session's id.
  struct SessionTotals {
    std::string agent;
    std::string id;
    DiskUsage disk_usage;
    std::string title;
    std::string cwd;
    std::string project_folder;
    Time updated_at = 0;
    bool is_subagent = false;
    bool is_leftover = false;  ///< True if the agent no longer has the session.
    bool may_be_running = false;
  };

  DiskUsage total;
  std::vector<AgentTotals> agents;
  std::vector<SessionTotals> largest;
  std::size_t session_count = 0;
  DiskUsage trash;
  std::vector<Warning> warnings;
};

/// Measures `agent`, or every agent if `agent` is empty. Of the largest sessions, it reads the logs of only
/// the requested page.
StorageReport measure_storage(const StorageContext& context, std::string_view agent, Page largest);

std::string_view category_name(StorageCategory category);

/// Takes `agent`, and `offset` and `limit` to page through the largest sessions.
StorageReport measure_storage(Service& service, const Parameters& parameters);
Json storage_json(const StorageReport& storage);

/// A clean-up that would free disk space.
struct Suggestion {
  std::string agent;
  StorageCategory category = StorageCategory::Cache;
  std::size_t keep_days = 0;
  bool uses_trash = false;
  DiskUsage disk_usage;

  /// Returns the command that previews the clean-up, without the program's name.
  std::string command() const;
};

/// Returns the suggestions, the largest first.
std::vector<Suggestion> suggestions_for(const StorageReport& storage);

}  // namespace wi::storage
