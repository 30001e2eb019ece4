#include "features/storage/disk_usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "app/common_json.h"
#include "app/parameters.h"
#include "features/storage/cleaning.h"
#include "features/storage/running_sessions.h"
#include "features/storage/trash.h"

namespace wi::storage {
namespace {

struct Holding {
  const Inventory* inventory;
  std::string id;
  std::span<const StoredItem> items;
  DiskUsage disk_usage;
};

StorageReport::OfAgent summarise(const StorageContext& context, const Inventory& inventory) {
  StorageReport::OfAgent summary{.name = inventory.site->name(),
                                 .home = inventory.site->agent()->home(),
                                 .by_category = inventory.by_category};
  for (const auto& [category, disk_usage] : inventory.by_category) summary.total += disk_usage;
  for (const CleanRule& chore : kCleanRules) {
    OperationReport held_back;
    for (const SessionFiles& parcel : find_litter(context, inventory, chore, held_back))
      summary.freeable[chore.category] += disk_usage_of(parcel.items);
  }
  return summary;
}

/// A session that is only a row has a log that the walk does not see.
std::optional<FoundLog> log_of(const Holding& holding) {
  const auto main_log = std::ranges::find_if(holding.items, &StoredItem::is_log);
  if (main_log != holding.items.end()) return FoundLog{holding.id, main_log->full_path()};
  const std::vector<AgentRecord>& records = holding.inventory->records;
  if (std::ranges::find(records, holding.id, &AgentRecord::session_id) == records.end()) return std::nullopt;
  const std::vector<FoundLog> logs = holding.inventory->site->agent()->find_logs().logs;
  const auto found = std::ranges::find(logs, holding.id, &FoundLog::id);
  return found == logs.end() ? std::nullopt : std::optional(*found);
}

void add_holdings(const Inventory& inventory, std::vector<Holding>& holdings) {
  std::set<std::string_view> ids;
  for (const std::span<const StoredItem> items : inventory.by_owner()) {
    const DiskUsage disk_usage = disk_usage_of(items);
    if (disk_usage.files == 0) continue;
    holdings.push_back({&inventory, items.front().owner, items, disk_usage});
    ids.insert(items.front().owner);
  }
  for (const AgentRecord& record : inventory.records) {
    if (record.is_removable && ids.insert(record.session_id).second)
      holdings.push_back({&inventory, record.session_id});
  }
}

StorageReport::Holder describe_holder(const StorageContext& context, const Holding& holding,
                                      const RunningSessionCheck& vigil) {
  const auto& agent = holding.inventory->site->agent();
  const std::string& id = holding.id;
  StorageReport::Holder holder{.agent = std::string(agent->name()),
                               .id = id,
                               .disk_usage = holding.disk_usage,
                               .why_running = vigil.why_running(id)};

  const std::optional<FoundLog> found = log_of(holding);
  const auto log =
      found ? context.history->all_sessions().summary_indexer().log(agent, *found) : std::nullopt;
  if (log) {
    holder.title = log->title;
    holder.cwd = log->cwd;
    holder.updated_at = log->updated_at;
    holder.is_subagent = log->is_subagent;
  } else {
    for (const StoredItem& item : holding.items)
      holder.updated_at = std::max(holder.updated_at, item.status.modified_ms());
    holder.is_leftover = true;
  }
  holder.title = agent->title_of(id).value_or(holder.title);
  return holder;
}

constexpr std::size_t kDefaultLargest = 10;
/// In the order of `StorageCategory`.
constexpr auto kCategoryNames = std::to_array<std::string_view>(
    {"sessions", "artifacts", "attachments", "cache", "logs", "crashes", "stale", "other"});

Json agent_storage_json(const StorageReport::OfAgent& agent) {
  std::vector<std::pair<std::string_view, DiskUsage>> categories;
  categories.reserve(kCategoryNames.size());
  for (const std::string_view name : kCategoryNames) categories.emplace_back(name, DiskUsage{});
  for (const auto& [category, disk_usage] : agent.by_category)
    categories[static_cast<std::size_t>(category)].second = disk_usage;
  return Json::object({{"name", agent.name}, {"home", agent.home.native()}})
      .with_all_of(disk_usage_json(agent.total))
      .with({{"categories", Json::object(categories, disk_usage_json)}});
}

Json holder_json(const StorageReport::Holder& holder) {
  return Json::object({
                          {"id", holder.id},
                          {"agent", holder.agent},
                          {"title", text_or_null(holder.title)},
                          {"cwd", text_or_null(holder.cwd)},
                          {"project", text_or_null(project_name(holder.cwd))},
                          {"updatedAt", time_or_null(holder.updated_at)},
                          {"subagent", holder.is_subagent},
                          {"leftover", holder.is_leftover},
                          {"mayBeRunning", holder.why_running.has_value()},
                      })
      .with_all_of(disk_usage_json(holder.disk_usage));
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

Json trashed_json(const Trashed& item) {
  return Json::object({{"id", item.id},
                       {"agent", item.agent},
                       {"title", text_or_null(item.title)},
                       {"deletedAt", item.deleted_at},
                       {"recordCount", item.record_count}})
      .with_all_of(disk_usage_json(item.disk_usage));
}

}  // namespace

StorageReport measure_storage(const StorageContext& context, std::string_view agent, Page largest) {
  StorageReport storage;
  std::list<Inventory> inventories;
  std::vector<Holding> holdings;
  for (const AgentStorage& site : context.sites) {
    if (!agent.empty() && site.name() != agent) continue;
    const Inventory& inventory = inventories.emplace_back(site);
    storage.total += storage.agents.emplace_back(summarise(context, inventory)).total;
    for (const StoredItem& folder : inventory.closed)
      storage.warnings.push_back({"unreadable-folder", folder.full_path().string() + " may not be listed."});
    add_holdings(inventory, holdings);
  }

  std::ranges::stable_sort(holdings, std::greater(),
                           [](const Holding& holding) { return holding.disk_usage.bytes; });
  storage.holder_count = holdings.size();
  std::map<const Inventory*, RunningSessionCheck> vigils;
  for (const Holding& holding : largest.of(holdings)) {
    const RunningSessionCheck& vigil =
        vigils.try_emplace(holding.inventory, context, *holding.inventory).first->second;
    storage.largest.push_back(describe_holder(context, holding, vigil));
  }

  const Trash trash(context);
  for (const TrashEntry& entry : trash.entries()) {
    if (agent.empty() || entry.about.agent == agent) storage.trash += entry.disk_usage();
  }
  return storage;
}

std::string_view category_name(StorageCategory category) {
  return kCategoryNames[static_cast<std::size_t>(category)];
}

StorageReport measure_storage(Service& service, const Parameters& parameters) {
  return measure_storage(StorageContext::of(service), agent_in(parameters), parameters.page(kDefaultLargest));
}

Json storage_json(const StorageReport& storage) {
  const std::vector<Suggestion> suggestions = suggestions_for(storage);
  DiskUsage freeable;
  for (const Suggestion& suggestion : suggestions) freeable += suggestion.disk_usage;
  return disk_usage_json(storage.total)
      .with({
          {"agents", Json::array(storage.agents, agent_storage_json)},
          {"largest", Json::array(storage.largest, holder_json)},
          {"sessionCount", storage.holder_count},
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
  for (const StorageReport::OfAgent& agent : storage.agents) {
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

TrashList list_trash(Service& service) {
  const StorageContext context = StorageContext::of(service);
  const Trash trash(context);
  TrashList list{.folder = trash.folder(), .warnings = trash.warnings()};
  std::map<std::string_view, std::size_t> places;
  for (const TrashEntry& entry : trash.entries()) {
    const auto [place, is_first] = places.try_emplace(entry.about.id, list.items.size());
    if (is_first) list.items.push_back({entry.about.id, entry.about.agent, "", entry.deleted_at});
    Trashed& item = list.items[place->second];
    if (item.title.empty()) item.title = entry.about.title;
    item.disk_usage += entry.disk_usage();
    item.record_count += entry.about.records.size();
    list.disk_usage += entry.disk_usage();
  }
  return list;
}

Json trash_json(const TrashList& trash) {
  return Json::object({{"items", Json::array(trash.items, trashed_json)}, {"total", trash.items.size()}})
      .with_all_of(disk_usage_json(trash.disk_usage))
      .with({{"folder", trash.folder.native()}, {"warnings", Json::array(trash.warnings, warning_json)}});
}

}  // namespace wi::storage
