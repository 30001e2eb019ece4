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

void add_records_and_gaps(Chosen& chosen) {
  SessionFiles& parcel = chosen.parcel;
  const Inventory& inventory = *chosen.inventory;
  std::set<std::string_view> ids(parcel.subagent_ids.begin(), parcel.subagent_ids.end());
  ids.insert(parcel.id);
  for (const AgentRecord& record : inventory.records) {
    if (ids.contains(record.session_id)) parcel.records.push_back(record);
  }

  for (const StoredItem& folder : inventory.closed) {
    // One among the logs is another project's or day's, since this session's log was found.
    const bool is_among_logs = folder.root->path == parcel.site->agent()->log_folder();
    if (ids.contains(folder.owner) || (!is_among_logs && parcel.site->is_shared_by_sessions(folder)))
      chosen.gap = {parcel.id, "unreadable-folder", folder.full_path().string() + " may not be listed"};
  }
  if (const auto& trouble = inventory.why_no_records)
    chosen.gap = {parcel.id, trouble->code, trouble->message};
  parcel.put_main_log_first();
}

/// Two sessions' subagents can share a name, so only what lies with the log is the subagent's.
void add_files_of(const IndexedLog& log, Chosen& chosen) {
  std::vector<StoredItem>& items = chosen.parcel.items;
  const std::string folder = Path(log.log).parent_path() / "";
  for (const StoredItem& item : chosen.inventory->owned_by(log.id_by_place)) {
    if (!log.is_subagent || (item.full_path() / "").native().starts_with(folder)) items.push_back(item);
  }

  const auto is_the_log = [&](const StoredItem& item) {
    return log.log.ends_with(item.path) && item.full_path() == log.log;
  };
  if (std::ranges::any_of(items, is_the_log)) return;
  const auto among_parents = std::ranges::find_if(chosen.inventory->items, is_the_log);
  if (among_parents != chosen.inventory->items.end()) {
    items.push_back(*among_parents);
  } else if (status_of(log.log)) {
    chosen.gap = out_of_reach(chosen.parcel.id, log.log);
  }
}

/// A delete that was cut off can leave the empty folders of subagents that nothing else now names.
void add_leftovers(std::span<const TrashEntry> trash, Chosen& chosen) {
  SessionFiles& parcel = chosen.parcel;
  for (const TrashEntry& entry : trash) {
    if (entry.site != parcel.site || entry.about.id != parcel.id) continue;
    for (const std::string& id : entry.about.subagent_ids) {
      const std::span<const StoredItem> left = chosen.inventory->owned_by(id);
      const bool is_known = std::ranges::find(parcel.subagent_ids, id) != parcel.subagent_ids.end();
      if (is_known || id.empty() || !std::ranges::all_of(left, &StoredItem::is_folder)) continue;
      parcel.subagent_ids.push_back(id);
      parcel.items.insert(parcel.items.end(), left.begin(), left.end());
    }
  }
}

Chosen choose_session(const IndexedLog& session, std::span<const IndexedLog> sessions,
                      const Inventory& inventory) {
  Chosen chosen{{inventory.site, session.id, session.title}, &inventory, family_of(session, sessions)};
  for (const IndexedLog* member : chosen.family) {
    if (member != &session) chosen.parcel.subagent_ids.push_back(member->id_by_place);
    add_files_of(*member, chosen);
  }
  return chosen;
}

Chosen choose_by_owner(const std::string& id, const Inventory& inventory) {
  const std::span<const StoredItem> items = inventory.owned_by(id);
  return {{.site = inventory.site, .id = id, .items = {items.begin(), items.end()}}, &inventory};
}

std::set<std::string_view> ids_in(const Inventory& inventory) {
  std::set<std::string_view> ids;
  for (const std::span<const StoredItem> items : inventory.by_owner()) ids.insert(items.front().owner);
  for (const AgentRecord& record : inventory.records) {
    if (record.is_removable) ids.insert(record.session_id);
  }
  return ids;
}

}  // namespace

std::vector<Chosen> choose(const std::vector<std::string>& typed_ids, std::span<const IndexedLog> sessions,
                           std::span<const Inventory> inventories, std::span<const TrashEntry> trash) {
  std::map<std::string_view, const AgentStorage*> sites_by_id;
  for (const TrashEntry& entry : trash) sites_by_id[entry.about.id] = entry.site;
  for (const Inventory& inventory : inventories) {
    for (const std::string_view id : ids_in(inventory)) sites_by_id[id] = inventory.site;
  }
  for (const IndexedLog& session : sessions) {
    sites_by_id[session.id] = std::ranges::find(inventories, session.source, [](const Inventory& each) {
                                return each.site->agent();
                              })->site;
  }
  std::set<std::string_view> known;
  for (const auto& [id, site] : sites_by_id) known.insert(id);

  std::set<std::string> ids;
  for (const std::string& typed : typed_ids) ids.insert(complete_id(typed, known));
  std::vector<Chosen> all;
  std::set<std::string_view> subagents;
  for (const std::string& id : ids) {
    const Inventory& inventory = inventory_of(*sites_by_id.at(id), inventories);
    const auto session = std::ranges::find(sessions, id, &IndexedLog::id);
    Chosen& chosen =
        all.emplace_back(session != sessions.end() ? choose_session(*session, sessions, inventory)
                                                   : choose_by_owner(id, inventory));
    add_leftovers(trash, chosen);
    add_records_and_gaps(chosen);
    if (subagents.contains(id)) continue;  // headers can name each other as parents
    for (const IndexedLog* member : chosen.family) {
      if (member->id != id) subagents.insert(member->id);
    }
  }
  std::erase_if(all, [&](const Chosen& chosen) { return subagents.contains(chosen.parcel.id); });
  return all;
}

std::vector<Chosen> choose_all(std::span<const IndexedLog> sessions, const Inventory& inventory) {
  std::map<std::string_view, std::string_view> titles;
  for (const IndexedLog& session : sessions) titles.emplace(session.id_by_place, session.title);

  std::vector<Chosen> all;
  for (const std::string_view id : ids_in(inventory)) {
    Chosen& chosen = all.emplace_back(choose_by_owner(std::string(id), inventory));
    chosen.parcel.title = titles[id];
    add_records_and_gaps(chosen);
  }
  return all;
}

bool needs_parents_log(const StorageContext& context, const IndexedLog& session) {
  if (session.is_subagent || session.parent_id.empty()) return false;
  const SessionSummary summary = context.history->all_sessions().summary_indexer().summary(session);
  return summary.inherited_entry_count == 0 && summary.inherited_call_count == 0;
}

Warning fork_needs_log(const IndexedLog& fork, std::string_view consequence) {
  return {"fork-needs-log",
          fmt::format("{} is a fork of {}, and holds no copy of the conversation before that. {}", fork.id,
                      fork.parent_id, consequence)};
}

OperationReport::Remark out_of_reach(const std::string& id, const std::string& log) {
  return {id, "out-of-reach", log + " lies behind a link, or where the agent is not known to keep logs"};
}

}  // namespace wi::storage
