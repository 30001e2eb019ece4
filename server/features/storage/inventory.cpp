#include "features/storage/inventory.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include "base/fs/atomic_write.h"

namespace wi::storage {
namespace {

std::set<FileId> credentials_of(const Agent& agent) {
  std::set<FileId> ids;
  for (const Path& file : agent.credential_files()) {
    if (const std::optional<FileStatus> status = status_of(file)) ids.insert(status->id);
  }
  return ids;
}

/// Returns each root's path relative to `outer`, so that the walk can skip the roots nested in it.
std::set<std::string> roots_within(const StorageRoot& outer, const AgentStorage& agent_storage) {
  std::set<std::string> paths;
  for (const StorageRoot& root : agent_storage.roots())
    paths.insert(root.path.lexically_relative(outer.path));
  return paths;
}

}  // namespace

Inventory::Inventory(const AgentStorage& storage) : agent_storage(&storage) {
  walk();
  drop_items_of_unknown_sessions();
  try {
    records = agent_storage->storage_layout().records();
  } catch (const Error& error) {
    std::string reason = error.what();
    records_error = {error.code(), reason.erase(reason.find_last_not_of('.') + 1)};
  }
}

void Inventory::walk() {
  const std::set<FileId> credentials = credentials_of(*agent_storage->agent());
  std::set<FileId> counted;
  std::mutex mutex;
  for (const StorageRoot& root : agent_storage->roots()) {
    const std::set<std::string> inner_roots = roots_within(root, *agent_storage);
    const auto visit = [&](const TreeEntry& entry, std::span<const FolderEntry> siblings) {
      if (inner_roots.contains(entry.path)) return false;
      const std::string_view name = std::string_view(entry.path).substr(entry.path.rfind('/') + 1);
      StoredItem item = agent_storage->describe(root, entry.path, entry.status);
      if (item.is_log() && agent_storage->storage_layout().is_superseded(name, siblings))
        item.category = StorageCategory::Stale;
      if (is_temporary_name(name) && !item.is_folder())
        item = {&root, entry.path, entry.status, StorageCategory::Cache, FileRole::BeingWritten, item.owner};
      if (credentials.contains(entry.status.id)) item.category = StorageCategory::Other;

      const std::scoped_lock lock(mutex);
      const bool is_category_known =
          item.role != FileRole::OnlyIfSessionExists || item.category == StorageCategory::Other;
      if (is_category_known && (!entry.status.has_other_names || counted.insert(entry.status.id).second))
        by_category[item.category] += DiskUsage::of(entry.status);
      if (item.category != StorageCategory::Other) items.push_back(std::move(item));
      return true;
    };
    const auto on_unreadable = [&](const std::string& path) {
      const std::scoped_lock lock(mutex);
      unreadable_folders.push_back(agent_storage->describe(root, path, {.kind = FileKind::Folder}));
    };
    walk_tree(root.path, {visit, on_unreadable});
  }
  std::ranges::sort(items, {},
                    [](const StoredItem& item) { return std::tie(item.owner, item.root, item.path); });
}

void Inventory::drop_items_of_unknown_sessions() {
  const auto is_doubtful = [](const StoredItem& item) { return item.role == FileRole::OnlyIfSessionExists; };
  std::set<std::string> unknown_ids;
  for (const std::span<const StoredItem> owned : by_owner()) {
    const bool is_unknown = std::ranges::all_of(owned, is_doubtful);
    if (is_unknown) unknown_ids.insert(owned.front().owner);
    for (const StoredItem& item : owned) {
      if (is_doubtful(item))
        by_category[is_unknown ? StorageCategory::Other : item.category] += DiskUsage::of(item.status);
    }
  }
  std::erase_if(items, [&](const StoredItem& item) { return unknown_ids.contains(item.owner); });
}

std::span<const StoredItem> Inventory::owned_by(std::string_view id) const {
  return std::ranges::equal_range(items, id, {},
                                  [](const StoredItem& item) { return std::string_view(item.owner); });
}

std::vector<std::span<const StoredItem>> Inventory::by_owner() const {
  std::vector<std::span<const StoredItem>> groups;
  for (std::size_t next = owned_by("").size(); next < items.size(); next += groups.back().size()) {
    groups.push_back(owned_by(items[next].owner));
  }
  return groups;
}

std::vector<Inventory> take_inventories(const std::list<AgentStorage>& agent_storages) {
  std::vector<Inventory> inventories;
  inventories.reserve(agent_storages.size());
  for (const AgentStorage& agent_storage : agent_storages) inventories.emplace_back(agent_storage);
  return inventories;
}

const Inventory& inventory_of(const AgentStorage& agent_storage, std::span<const Inventory> inventories) {
  return *std::ranges::find(inventories, &agent_storage, &Inventory::agent_storage);
}

DiskUsage disk_usage_of(std::span<const StoredItem> items) {
  DiskUsage disk_usage;
  for (const StoredItem& item : items) disk_usage += DiskUsage::of(item.status);
  return disk_usage;
}

RowCounts count_rows(std::span<const AgentRecord> rows) {
  RowCounts counts;
  for (const AgentRecord& row : rows) ++counts[row.store];
  return counts;
}

SessionKeys SessionFiles::keys() const {
  SessionKeys keys{{subagent_ids.begin(), subagent_ids.end()}};
  keys.ids.insert(id);
  for (const StoredItem& item : items) {
    if (item.is_log()) keys.logs.push_back(item.full_path());
  }
  return keys;
}

void SessionFiles::put_main_log_first() {
  std::map<std::string_view, std::size_t> positions;
  for (const std::string& subagent : subagent_ids) positions.emplace(subagent, positions.size() + 1);
  std::ranges::sort(items, {}, [&](const StoredItem& item) {
    const auto position = positions.find(item.owner);
    return std::tuple(position == positions.end() ? 0 : position->second, !item.is_log(), item.root,
                      std::string_view(item.path));
  });
}

}  // namespace wi::storage
