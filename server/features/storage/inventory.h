#pragma once

#include <list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/folder.h"
#include "features/storage/agent_storage.h"

namespace wi::storage {

/// What one agent has on disk. It is collected in one walk, which follows no links.
struct Inventory {
  /// `agent_storage` must outlive the inventory.
  explicit Inventory(const AgentStorage& agent_storage);

  std::span<const StoredItem> owned_by(std::string_view id) const;
  /// Returns the items in one group for each session. Items that no session owns are left out.
  std::vector<std::span<const StoredItem>> by_owner() const;

  const AgentStorage* agent_storage;
  /// The items are sorted by owner and then by path. Credentials and all else that is `Other` are left out.
  std::vector<StoredItem> items;
  std::vector<StoredItem> unreadable_folders;
  std::map<StorageCategory, DiskUsage> by_category;  ///< A file with several names counts once.
  std::vector<AgentRecord> records;
  /// It is set if the agent's records could not be read. Its message has no full stop.
  std::optional<Warning> records_error;

 private:
  void walk();
  void drop_items_of_unknown_sessions();
};

std::vector<Inventory> take_inventories(const std::list<AgentStorage>& agent_storages);
/// `inventories` must include one for `agent_storage`.
const Inventory& inventory_of(const AgentStorage& agent_storage, std::span<const Inventory> inventories);

DiskUsage disk_usage_of(std::span<const StoredItem> items);
RowCounts count_rows(std::span<const AgentRecord> rows);

/// The id under which the trash and backups keep attachments, since no single session owns them.
constexpr const char* kAttachmentsId = "attachments";

/// Files and database rows that are handled together. They belong to one session and its subagents, or to no
/// session, as caches and attachments do.
struct SessionFiles {
  const AgentStorage* agent_storage = nullptr;
  std::string id;
  std::string title;
  std::vector<std::string> subagent_ids;  ///< Each subagent comes after its parent.
  std::vector<StoredItem> items;
  std::vector<AgentRecord> records;
  /// The history rows are only counted here, and are read when they are needed.
  RowCounts history_rows;

  /// Returns a copy without the items and rows.
  SessionFiles without_contents() const { return {agent_storage, id, title, subagent_ids}; }
  bool is_empty() const { return items.empty() && records.empty() && history_rows.empty(); }
  SessionKeys keys() const;

  /// Sorts the items into the order in which they are restored; they are deleted in the reverse order. An
  /// interrupted operation then never leaves a subagent without its parent, nor a superseded log that the
  /// agent would take for the current one.
  void put_main_log_first();
};

}  // namespace wi::storage
