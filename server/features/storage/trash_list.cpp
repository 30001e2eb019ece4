#include "features/storage/trash_list.h"

#include <algorithm>
#include <functional>
#include <map>

#include "app/common_json.h"
#include "features/storage/filter.h"
#include "features/storage/trash.h"
#include "history/discovery/projects.h"
#include "history/replay/replay.h"

namespace wi::storage {
namespace {

/// A manifest does not say where its session worked, but the first line of a log in the trash does.
std::string starting_folder_of(const TrashEntry& entry) {
  for (const auto& [name, status] : entry.contents) {
    const std::optional<StoredItem> item = entry.agent_storage->admit_stored_name(name, status);
    if (!item || !item->is_log()) continue;
    const auto start = read_start(*entry.agent_storage->agent(), entry.files() / name);
    if (start && start->cwd) return *start->cwd;
  }
  return "";
}

std::vector<TrashedSession> items_in(const Trash& trash) {
  std::vector<TrashedSession> items;
  std::map<std::string_view, std::size_t> positions;
  for (const TrashEntry& entry : trash.entries()) {
    const Manifest::Entry& manifest = entry.manifest_entry;
    const auto [position, is_first] = positions.try_emplace(manifest.id, items.size());
    if (is_first) items.push_back({manifest.id, manifest.agent, "", entry.deleted_at});
    TrashedSession& item = items[position->second];
    if (item.title.empty()) item.title = manifest.title;
    if (item.cwd.empty()) item.cwd = starting_folder_of(entry);
    if (item.subagent_ids.empty()) item.subagent_ids = manifest.subagent_ids;
    item.disk_usage += entry.disk_usage();
    item.record_count += manifest.records.size();
    for (const auto& [store, count] : manifest.history_rows) item.record_count += count;
  }
  for (const ReplacedFiles& entry : trash.undo_entries()) {
    items.push_back({entry.id, entry.agent, entry.title, entry.created_at, disk_usage_of(entry.contents()), 0,
                     entry.session_id, entry.workspace});
  }
  return items;
}

Json trashed_session_json(const TrashedSession& item) {
  return Json::object({{"id", item.id},
                       {"agent", item.agent},
                       {"title", text_or_null(item.title)},
                       {"deletedAt", item.deleted_at},
                       {"recordCount", item.record_count},
                       {"undoOf", text_or_null(item.undo_of)},
                       {"cwd", text_or_null(item.cwd)},
                       {"project", text_or_null(project_name(item.project_folder))},
                       {"projectFolder", text_or_null(item.project_folder)},
                       {"subagentIds", Json::array(item.subagent_ids)}})
      .with_all_of(disk_usage_json(item.disk_usage));
}

}  // namespace

TrashList list_trash(Service& service, const Parameters& parameters) {
  const StorageFilter filter(parameters);
  const StorageContext context = StorageContext::of(service);
  const Trash trash(context);
  std::vector<TrashedSession> items = items_in(trash);

  std::vector<SessionMetadata> names;
  names.reserve(items.size());
  std::vector<SessionMetadata*> pointers;
  pointers.reserve(items.size());
  for (const TrashedSession& item : items)
    pointers.push_back(&names.emplace_back(SessionMetadata{item.agent, item.id, item.title, item.cwd}));
  assign_projects(pointers);

  TrashList list{.folder = trash.folder(), .warnings = trash.warnings()};
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (!filter.accepts_names(names[index])) continue;
    list.disk_usage += items[index].disk_usage;
    list.items.emplace_back(std::move(items[index])).project_folder = names[index].project_folder;
  }
  std::ranges::stable_sort(list.items, std::greater(), &TrashedSession::deleted_at);
  return list;
}

Json trash_json(const TrashList& trash) {
  return Json::object(
             {{"items", Json::array(trash.items, trashed_session_json)}, {"total", trash.items.size()}})
      .with_all_of(disk_usage_json(trash.disk_usage))
      .with({{"folder", trash.folder.native()}, {"warnings", Json::array(trash.warnings, warning_json)}});
}

}  // namespace wi::storage
