#pragma once

#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/fs/folder.h"
#include "base/json.h"

namespace wi::storage {

/// Everything that the trash holds under one id.
struct TrashedSession {
  std::string id;
  std::string agent;
  std::string title;
  Time deleted_at = 0;  ///< The time of the latest deletion under this id.
  DiskUsage disk_usage;
  std::size_t record_count = 0;
  /// It is set if the item is the files that an undo in this session replaced.
  std::string undo_of;
  std::string cwd;
  std::string project_folder;
  std::vector<std::string> subagent_ids;
};

struct TrashList {
  Path folder;
  std::vector<TrashedSession> items;  ///< The latest deletion comes first.
  DiskUsage disk_usage;
  std::vector<Warning> warnings;
};

/// Takes the parameters of `StorageFilter`, apart from the days.
TrashList list_trash(Service& service, const Parameters& parameters);
Json trash_json(const TrashList& trash);

}  // namespace wi::storage
