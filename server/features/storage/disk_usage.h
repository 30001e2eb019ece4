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

  /// The files and rows of one session and its subagents.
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
    bool is_hidden = false;  ///< True if the list of sessions leaves it out, as it does an empty one.
    std::size_t subagent_count = 0;
  };

  DiskUsage total;
  std::vector<AgentTotals> agents;
  std::vector<SessionTotals> largest;
  /// These three are about all that the filters accept. `session_count` is what the list of sessions would
  /// count, and `other_count` adds what it hides and the leftovers.
  std::size_t session_count = 0;
  std::size_t other_count = 0;
  DiskUsage matching;
  DiskUsage trash;
  std::vector<Warning> warnings;
};

std::string_view category_name(StorageCategory category);

/// Takes the parameters of `StorageFilter`, and `offset` and `limit` to page through the largest sessions.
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
