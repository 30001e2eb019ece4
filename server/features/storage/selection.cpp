#include "features/storage/selection.h"

#include <algorithm>
#include <map>
#include <set>

#include "session/ids.h"

namespace wi::storage {
namespace {

std::vector<const IndexedLog*> family_of(const IndexedLog& session, std::span<const IndexedLog> sessions) {
  std::vector<const IndexedLog*> family{&session};
  for (std::size_t parent = 0; parent < family.size(); ++parent) {
    for (const IndexedLog& other : sessions) {
      const bool is_child = other.is_subagent && !other.is_copy && other.source == session.source &&
                            other.parent_id == family[parent]->id;
      if (is_child && &other != &session) family.push_back(&other);
    }
  }
  return family;
}

void add_records_and_check_complete(Selection& selection) {
  SessionFiles& files = selection.files;
  const Inventory& inventory = *selection.inventory;
  std::set<std::string_view> ids(files.subagent_ids.begin(), files.subagent_ids.end());
  ids.insert(files.id);
  for (const AgentRecord& record : inventory.records) {
    if (ids.contains(record.session_id)) files.records.push_back(record);
  }

  for (const StoredItem& folder : inventory.unreadable_folders) {
    // This session's log was found, so an unreadable folder of logs belongs to another project or day.
    const bool is_among_logs = folder.root->path == files.agent_storage->agent()->log_folder();
    if (ids.contains(folder.owner) || (!is_among_logs && files.agent_storage->is_shared_by_sessions(folder)))
      selection.why_incomplete = {files.id, "unreadable-folder",
                                  folder.full_path().string() + " may not be listed"};
  }
  if (const auto& error = inventory.records_error)
    selection.why_incomplete = {files.id, error->code, error->message};
  files.put_main_log_first();
}

/// Subagents of two sessions can share an id, so a subagent gets only the files in its own log's folder.
void add_files_of(const IndexedLog& log, Selection& selection) {
  std::vector<StoredItem>& items = selection.files.items;
  const std::string folder = Path(log.log).parent_path() / "";
  // The segments of one history can lie in several folders.
  const bool has_segments = !selection.files.agent_storage->storage_layout().segment_id_of(log.log).empty();
  for (const StoredItem& item : selection.inventory->owned_by(log.id_from_path)) {
    if (!log.is_subagent || has_segments || (item.full_path() / "").native().starts_with(folder))
      items.push_back(item);
  }

  const auto is_the_log = [&](const StoredItem& item) {
    return log.log.ends_with(item.path) && item.full_path() == log.log;
  };
  if (std::ranges::any_of(items, is_the_log)) return;
  const auto owned_by_parent = std::ranges::find_if(selection.inventory->items, is_the_log);
  if (owned_by_parent != selection.inventory->items.end()) {
    items.push_back(*owned_by_parent);
  } else if (status_of(log.log)) {
    selection.why_incomplete = out_of_reach_problem(selection.files.id, log.log);
  }
}

/// An interrupted delete can leave the empty folders of subagents that only the trash's manifest still names.
void add_leftover_subagent_folders(std::span<const TrashEntry> trash, Selection& selection) {
  SessionFiles& files = selection.files;
  for (const TrashEntry& entry : trash) {
    if (entry.agent_storage != files.agent_storage || entry.manifest_entry.id != files.id) continue;
    for (const std::string& id : entry.manifest_entry.subagent_ids) {
      const std::span<const StoredItem> left = selection.inventory->owned_by(id);
      const bool is_known = std::ranges::find(files.subagent_ids, id) != files.subagent_ids.end();
      if (is_known || id.empty() || !std::ranges::all_of(left, &StoredItem::is_folder)) continue;
      files.subagent_ids.push_back(id);
      files.items.insert(files.items.end(), left.begin(), left.end());
    }
  }
}

Selection select_session(const IndexedLog& session, std::span<const IndexedLog> sessions,
                         const Inventory& inventory) {
  Selection selection{
      {inventory.agent_storage, session.id, session.title}, &inventory, family_of(session, sessions)};
  for (const IndexedLog* member : selection.family) {
    if (member != &session) selection.files.subagent_ids.push_back(member->id_from_path);
    add_files_of(*member, selection);
  }
  return selection;
}

Selection select_by_owner(const std::string& id, const Inventory& inventory) {
  const std::span<const StoredItem> items = inventory.owned_by(id);
  return {{.agent_storage = inventory.agent_storage, .id = id, .items = {items.begin(), items.end()}},
          &inventory};
}

std::set<std::string_view> ids_in(const Inventory& inventory) {
  std::set<std::string_view> ids;
  for (const std::span<const StoredItem> items : inventory.by_owner()) ids.insert(items.front().owner);
  for (const AgentRecord& record : inventory.records) ids.insert(record.session_id);
  return ids;
}

}  // namespace

std::vector<Selection> select_sessions(const std::vector<std::string>& typed_ids,
                                       std::span<const IndexedLog> sessions,
                                       std::span<const Inventory> inventories,
                                       std::span<const TrashEntry> trash) {
  std::map<std::string_view, const AgentStorage*> agent_storage_by_id;
  for (const TrashEntry& entry : trash) agent_storage_by_id[entry.manifest_entry.id] = entry.agent_storage;
  for (const Inventory& inventory : inventories) {
    for (const std::string_view id : ids_in(inventory)) agent_storage_by_id[id] = inventory.agent_storage;
  }
  for (const IndexedLog& session : sessions) {
    agent_storage_by_id[session.id] =
        std::ranges::find(inventories, session.source, [](const Inventory& each) {
          return each.agent_storage->agent();
        })->agent_storage;
  }
  std::set<std::string_view> known;
  for (const auto& [id, agent_storage] : agent_storage_by_id) known.insert(id);

  std::set<std::string> ids;
  for (const std::string& typed : typed_ids) ids.insert(complete_id(typed, known));
  std::vector<Selection> selections;
  std::set<std::string_view> subagents;
  for (const std::string& id : ids) {
    const Inventory& inventory = inventory_of(*agent_storage_by_id.at(id), inventories);
    const auto session = std::ranges::find(sessions, id, &IndexedLog::id);
    Selection& selection =
        selections.emplace_back(session != sessions.end() ? select_session(*session, sessions, inventory)
                                                          : select_by_owner(id, inventory));
    add_leftover_subagent_folders(trash, selection);
    add_records_and_check_complete(selection);
    if (subagents.contains(id)) continue;  // Two logs can name each other as parent.
    for (const IndexedLog* member : selection.family) {
      if (member->id != id) subagents.insert(member->id);
    }
  }
  std::erase_if(selections,
                [&](const Selection& selection) { return subagents.contains(selection.files.id); });
  return selections;
}

std::vector<Selection> select_all(std::span<const IndexedLog> sessions, const Inventory& inventory) {
  std::map<std::string_view, std::string_view> titles;
  for (const IndexedLog& session : sessions) titles.emplace(session.id_from_path, session.title);

  std::vector<Selection> selections;
  for (const std::string_view id : ids_in(inventory)) {
    Selection& selection = selections.emplace_back(select_by_owner(std::string(id), inventory));
    selection.files.title = titles[id];
    add_records_and_check_complete(selection);
  }
  return selections;
}

OperationReport::Problem out_of_reach_problem(const std::string& id, const std::string& log) {
  return {id, "out-of-reach", log + " lies behind a link, or where the agent is not known to keep logs"};
}

}  // namespace wi::storage
