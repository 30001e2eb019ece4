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

struct StorageReport {
  struct OfAgent {
    std::string name;
    Path home;
    DiskUsage total;
    std::map<StorageCategory, DiskUsage> by_category;
    std::map<StorageCategory, DiskUsage>
        freeable;  ///< What cleaning it would remove, with its usual days to keep.
  };

  /// All that bears one session's id.
  struct Holder {
    std::string agent;
    std::string id;
    DiskUsage disk_usage;
    std::string title;
    std::string cwd;
    Time updated_at = 0;
    bool is_subagent = false;
    bool is_leftover = false;  ///< The agent no longer has the session.
    std::optional<std::string> why_running;
  };

  DiskUsage total;
  std::vector<OfAgent> agents;
  std::vector<Holder> largest;
  std::size_t holder_count = 0;
  DiskUsage trash;
  std::vector<Warning> warnings;
};

/// With no `agent`, every agent's. It reads only the logs of the page of the largest that is asked for.
StorageReport measure_storage(const StorageContext& context, std::string_view agent, Page largest);

std::string_view category_name(StorageCategory category);

/// Takes `agent`, and for the largest sessions `offset` and `limit`.
StorageReport measure_storage(Service& service, const Parameters& parameters);
Json storage_json(const StorageReport& storage);

/// Something that could safely be freed.
struct Suggestion {
  std::string agent;
  StorageCategory category = StorageCategory::Cache;
  std::size_t keep_days = 0;
  bool uses_trash = false;
  DiskUsage disk_usage;

  /// Without the program's name. It previews.
  std::string command() const;
};

/// The largest first.
std::vector<Suggestion> suggestions_for(const StorageReport& storage);

/// What the trash holds under one id.
struct Trashed {
  std::string id;
  std::string agent;
  std::string title;
  Time deleted_at = 0;  ///< Of the latest part.
  DiskUsage disk_usage;
  std::size_t record_count = 0;
};

struct TrashList {
  Path folder;
  std::vector<Trashed> items;  ///< The latest first.
  DiskUsage disk_usage;
  std::vector<Warning> warnings;
};

TrashList list_trash(Service& service);
Json trash_json(const TrashList& trash);

}  // namespace wi::storage
