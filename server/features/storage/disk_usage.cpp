#include "features/storage/disk_usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <list>
#include <set>

#include "app/common_json.h"
#include "app/parameters.h"
#include "features/storage/cleaning.h"
#include "features/storage/running_sessions.h"
#include "features/storage/trash.h"

namespace wi::storage {
namespace {

constexpr std::size_t kDefaultLargest = 10;
/// The names are in the order of `StorageCategory`.
constexpr auto kCategoryNames = std::to_array<std::string_view>(
    {"sessions", "artifacts", "attachments", "cache", "logs", "crashes", "stale", "other"});

/// The items of one session. There are none if the session is only a database row.
struct OwnedItems {
  const Inventory* inventory;
  std::string id;
  std::span<const StoredItem> items;
  DiskUsage disk_usage;
};

StorageReport::AgentTotals summarise(const StorageContext& context, const Inventory& inventory) {
  StorageReport::AgentTotals summary{.name = inventory.agent_storage->name(),
                                     .home = inventory.agent_storage->agent()->home(),
                                     .by_category = inventory.by_category};
  for (const auto& [category, disk_usage] : inventory.by_category) summary.total += disk_usage;
  for (const CleanRule& rule : kCleanRules) {
    OperationReport ignored_report;
    for (const SessionFiles& files : find_cleanable(context, inventory, rule, ignored_report))
      summary.freeable[rule.category] += disk_usage_of(files.items);
  }
  return summary;
}

/// Returns the session's log, if any. A session that is only a database row has no log file in the inventory,
/// so the agent is asked for it.
std::optional<FoundLog> log_of(const OwnedItems& owned) {
  const auto main_log = std::ranges::find_if(owned.items, &StoredItem::is_log);
  if (main_log != owned.items.end()) {
    const Path log = main_log->full_path();
    return FoundLog{owned.id, owned.inventory->agent_storage->agent()->current_log(log).value_or(log)};
  }
  const std::vector<AgentRecord>& records = owned.inventory->records;
  if (std::ranges::find(records, owned.id, &AgentRecord::session_id) == records.end()) return std::nullopt;
  const std::vector<FoundLog> logs = owned.inventory->agent_storage->agent()->find_logs().logs;
  const auto found = std::ranges::find(logs, owned.id, &FoundLog::id);
  return found == logs.end() ? std::nullopt : std::optional(*found);
}

void add_owned_items(const Inventory& inventory, std::vector<OwnedItems>& all_owned) {
  std::set<std::string_view> ids;
  for (const std::span<const StoredItem> items : inventory.by_owner()) {
    const DiskUsage disk_usage = disk_usage_of(items);
    if (disk_usage.files == 0) continue;
    all_owned.push_back({&inventory, items.front().owner, items, disk_usage});
    ids.insert(items.front().owner);
  }
  for (const AgentRecord& record : inventory.records) {
    if (ids.insert(record.session_id).second) all_owned.push_back({&inventory, record.session_id});
  }
}

StorageReport::SessionTotals describe_session(const StorageContext& context, const OwnedItems& owned,
                                              const RunningSessionCheck& running_check) {
  const auto& agent = owned.inventory->agent_storage->agent();
  const std::string& id = owned.id;
  StorageReport::SessionTotals session{.agent = std::string(agent->name()),
                                       .id = id,
                                       .disk_usage = owned.disk_usage,
                                       .may_be_running = running_check.why_running(id).has_value()};

  const std::optional<FoundLog> found = log_of(owned);
  const auto log =
      found ? context.history->all_sessions().summary_indexer().log(agent, *found) : std::nullopt;
  if (log) {
    session.title = log->title;
    session.cwd = log->cwd;
    session.project_folder = log->project_folder;
    session.updated_at = log->updated_at;
    session.is_subagent = log->is_subagent;
    session.may_be_running = session.may_be_running || has_open_turn(*log);
  } else {
    for (const StoredItem& item : owned.items)
      session.updated_at = std::max(session.updated_at, item.status.modified_ms());
    session.is_leftover = true;
  }
  session.title = agent->title_of(id).value_or(session.title);
  return session;
}

Json agent_totals_json(const StorageReport::AgentTotals& agent) {
  std::vector<std::pair<std::string_view, DiskUsage>> categories;
  categories.reserve(kCategoryNames.size());
  for (const std::string_view name : kCategoryNames) categories.emplace_back(name, DiskUsage{});
  for (const auto& [category, disk_usage] : agent.by_category)
    categories[static_cast<std::size_t>(category)].second = disk_usage;
  return Json::object({{"name", agent.name}, {"home", agent.home.native()}})
      .with_all_of(disk_usage_json(agent.total))
      .with({{"categories", Json::object(categories, disk_usage_json)}});
}

Json session_totals_json(const StorageReport::SessionTotals& session) {
  return Json::object({
                          {"id", session.id},
                          {"agent", session.agent},
                          {"title", text_or_null(session.title)},
                          {"cwd", text_or_null(session.cwd)},
                          {"project", text_or_null(project_name(session.project_folder))},
                          {"updatedAt", time_or_null(session.updated_at)},
                          {"subagent", session.is_subagent},
                          {"leftover", session.is_leftover},
                          {"mayBeRunning", session.may_be_running},
                      })
      .with_all_of(disk_usage_json(session.disk_usage));
}

Json suggestion_json(const Suggestion& suggestion) {
  return Json::object({
                          {"agent", suggestion.agent},
                          {"kind", category_name(suggestion.category)},
                          {"keepDays", suggestion.keep_days},
                          {"toTrash", suggestion.uses_trash},
                          {"command", suggestion.command()},
                      })
      .with_all_of(disk_usage_json(suggestion.disk_usage));
}

}  // namespace

StorageReport measure_storage(const StorageContext& context, std::string_view agent, Page largest) {
  StorageReport storage;
  std::list<Inventory> inventories;
  std::vector<OwnedItems> all_owned;
  for (const AgentStorage& agent_storage : context.agent_storages) {
    if (!agent.empty() && agent_storage.name() != agent) continue;
    const Inventory& inventory = inventories.emplace_back(agent_storage);
    storage.total += storage.agents.emplace_back(summarise(context, inventory)).total;
    for (const StoredItem& folder : inventory.unreadable_folders)
      storage.warnings.push_back({"unreadable-folder", folder.full_path().string() + " may not be listed."});
    add_owned_items(inventory, all_owned);
  }

  std::ranges::stable_sort(all_owned, std::greater(),
                           [](const OwnedItems& owned) { return owned.disk_usage.bytes; });
  storage.session_count = all_owned.size();
  std::map<const Inventory*, RunningSessionCheck> running_checks;
  for (const OwnedItems& owned : largest.of(all_owned)) {
    const RunningSessionCheck& running_check =
        running_checks.try_emplace(owned.inventory, context, *owned.inventory).first->second;
    storage.largest.push_back(describe_session(context, owned, running_check));
  }

  const Trash trash(context);
  for (const TrashEntry& entry : trash.entries()) {
    if (agent.empty() || entry.manifest_entry.agent == agent) storage.trash += entry.disk_usage();
  }
  for (const ReplacedFiles& entry : trash.undo_entries()) {
    if (agent.empty() || entry.agent == agent) storage.trash += disk_usage_of(entry.contents());
  }
  return storage;
}

std::string_view category_name(StorageCategory category) {
  return kCategoryNames[static_cast<std::size_t>(category)];
}

StorageReport measure_storage(Service& service, const Parameters& parameters) {
  return measure_storage(StorageContext::of(service), agent_parameter(parameters),
                         parameters.page(kDefaultLargest));
}

Json storage_json(const StorageReport& storage) {
  const std::vector<Suggestion> suggestions = suggestions_for(storage);
  DiskUsage freeable;
  for (const Suggestion& suggestion : suggestions) freeable += suggestion.disk_usage;
  return disk_usage_json(storage.total)
      .with({
          {"agents", Json::array(storage.agents, agent_totals_json)},
          {"largest", Json::array(storage.largest, session_totals_json)},
          {"sessionCount", storage.session_count},
          {"freeable", disk_usage_json(freeable)},
          {"suggestions", Json::array(suggestions, suggestion_json)},
          {"trash", disk_usage_json(storage.trash)},
          {"warnings", Json::array(storage.warnings, warning_json)},
      });
}

std::string Suggestion::command() const {
  return fmt::format("clean {} --agent {}", category_name(category), agent);
}

std::vector<Suggestion> suggestions_for(const StorageReport& storage) {
  std::vector<Suggestion> suggestions;
  for (const StorageReport::AgentTotals& agent : storage.agents) {
    for (const auto& [category, keep_days, uses_trash] : kCleanRules) {
      const auto freeable = agent.freeable.find(category);
      if (freeable != agent.freeable.end() && freeable->second.files > 0)
        suggestions.push_back({agent.name, category, keep_days, uses_trash, freeable->second});
    }
  }
  std::ranges::stable_sort(suggestions, std::greater(),
                           [](const Suggestion& each) { return each.disk_usage.bytes; });
  return suggestions;
}

}  // namespace wi::storage
