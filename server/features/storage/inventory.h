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

/// What is on disk for one agent, from one walk that follows no link.
struct Inventory {
  /// `site` must outlive it.
  explicit Inventory(const AgentStorage& site);

  std::span<const StoredItem> owned_by(std::string_view id) const;
  /// The items of each session, and then of the next.
  std::vector<std::span<const StoredItem>> by_owner() const;

  const AgentStorage* site;
  std::vector<StoredItem> items;   ///< All but `Other`, by owner and then by path. Never a credential.
  std::vector<StoredItem> closed;  ///< The folders that could not be listed.
  std::map<StorageCategory, DiskUsage> by_category;  ///< A file with several names counts once.
  std::vector<AgentRecord> records;
  std::optional<Warning> why_no_records;  ///< Its message has no full stop.

 private:
  void walk();
};

std::vector<Inventory> take_inventories(const std::list<AgentStorage>& sites);
/// There must be one.
const Inventory& inventory_of(const AgentStorage& site, std::span<const Inventory> inventories);

DiskUsage disk_usage_of(std::span<const StoredItem> items);

/// What the trash and backups call the attachments, which are no one session's.
constexpr const char* kAttachmentsId = "attachments";

/// Files and rows that are handled together: a session's with its subagents', or some of no session's.
struct SessionFiles {
  const AgentStorage* site = nullptr;
  std::string id;
  std::string title;
  std::vector<std::string> subagent_ids;  ///< Each after its parent.
  std::vector<StoredItem> items;
  std::vector<AgentRecord> records;

  /// The same session, with nothing in it.
  SessionFiles emptied() const { return {site, id, title, subagent_ids}; }
  bool is_empty() const { return items.empty() && records.empty(); }

  /// The order to arrive in, and the reverse of that to leave in. Work that is cut off then never leaves a
  /// subagent without its parent, nor an older generation without the log that the agent would take it for.
  void put_main_log_first();
};

}  // namespace wi::storage
