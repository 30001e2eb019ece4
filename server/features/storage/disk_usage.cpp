#include "features/storage/disk_usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <future>
#include <list>
#include <unordered_map>

#include "app/common_json.h"
#include "app/parameters.h"
#include "features/sessions/list.h"
#include "features/storage/cleaning.h"
#include "features/storage/filter.h"
#include "features/storage/running_sessions.h"
#include "features/storage/trash_list.h"

namespace wi::storage {
namespace {

constexpr std::size_t kDefaultLargest = 10;
/// The names are in the order of `StorageCategory`.
constexpr auto kCategoryNames = std::to_array<std::string_view>(
    {"sessions", "artifacts", "attachments", "cache", "logs", "crashes", "stale", "other"});

using SessionNode = sessions::SessionTree::Node;

/// One row of the largest sessions.
struct StoredSession {
  const Inventory* inventory = nullptr;
  const SessionNode* node = nullptr;  ///< It is null for the leftovers of a session that is gone.
  std::string_view id;
  DiskUsage disk_usage;
  Time updated_at = 0;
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

/// Gives each top-level session its own and its subagents' files. Any other owner of files or rows is a
/// leftover.
std::vector<StoredSession> stored_sessions(const Inventory& inventory, const sessions::SessionTree& tree) {
  std::unordered_map<std::string_view, std::span<const StoredItem>> unclaimed;
  for (const std::span<const StoredItem> items : inventory.by_owner()) {
    if (disk_usage_of(items).files > 0) unclaimed.emplace(items.front().owner, items);
  }
  for (const AgentRecord& record : inventory.records) unclaimed.try_emplace(record.session_id);

  std::vector<StoredSession> stored;
  for (const SessionNode& node : tree.nodes()) {
    if (!node.is_top_level || node.log->source != inventory.agent_storage->agent()) continue;
    StoredSession& session =
        stored.emplace_back(StoredSession{&inventory, &node, node.log->id, {}, node.activity.updated_at});
    const auto claim = [&](const SessionNode* member) {
      if (const auto items = unclaimed.extract(member->log->id_from_path))
        session.disk_usage += disk_usage_of(items.mapped());
    };
    claim(&node);
    std::ranges::for_each(node.subagents, claim);
    if (session.updated_at == 0) session.updated_at = written_at(node.log->status);
  }
  for (const auto& [id, items] : unclaimed) {
    StoredSession& leftover =
        stored.emplace_back(StoredSession{&inventory, nullptr, id, disk_usage_of(items)});
    for (const StoredItem& item : items)
      leftover.updated_at = std::max(leftover.updated_at, item.status.modified_ms());
  }
  return stored;
}

SessionMetadata metadata_of_leftover(const StoredSession& leftover) {
  const Agent& agent = *leftover.inventory->agent_storage->agent();
  const std::string id(leftover.id);
  return {.agent = agent.name(), .id = id, .title = agent.title_of(id).value_or("")};
}

/// Leaves out warm-ups and the like, as the list of sessions does.
std::size_t count_listed_subagents(const SessionNode& node) {
  return node.subagents.size() -
         static_cast<std::size_t>(std::ranges::count_if(node.subagents, &SessionNode::is_clutter));
}

StorageReport::SessionTotals describe_session(const StoredSession& stored,
                                              const RunningSessionCheck& running_check) {
  const SessionNode* const node = stored.node;
  const SessionMetadata metadata =
      node != nullptr ? SessionMetadata(*node->log) : metadata_of_leftover(stored);
  const auto may_be_running = [&](const SessionNode* member) {
    return running_check.why_running(member->log->id_from_path) || has_open_turn(*member->log);
  };
  return {.agent = std::string(metadata.agent),
          .id = metadata.id,
          .disk_usage = stored.disk_usage,
          .title = metadata.title,
          .cwd = metadata.cwd,
          .project_folder = metadata.project_folder,
          .updated_at = stored.updated_at,
          .is_subagent = metadata.is_subagent,
          .is_leftover = node == nullptr,
          .may_be_running = node != nullptr
                                ? may_be_running(node) || std::ranges::any_of(node->subagents, may_be_running)
                                : running_check.why_running(metadata.id).has_value(),
          .is_hidden = node != nullptr && node->is_clutter(),
          .subagent_count = node != nullptr ? count_listed_subagents(*node) : 0};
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
                          {"hidden", session.is_hidden},
                          {"subagentCount", session.subagent_count},
                          {"projectFolder", text_or_null(session.project_folder)},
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

StorageReport measure_storage(Service& service, const Parameters& parameters) {
  const StorageContext context = StorageContext::of(service);
  const std::string_view agent = agent_parameter(parameters);
  StorageFilter filter(parameters);
  const Page page = parameters.page(kDefaultLargest);
  auto listing = std::async(std::launch::async, [&] { return sessions::tree_of_all(service); });

  StorageReport storage;
  std::list<Inventory> inventories;
  for (const AgentStorage& agent_storage : context.agent_storages) {
    if (!agent.empty() && agent_storage.name() != agent) continue;
    const Inventory& inventory = inventories.emplace_back(agent_storage);
    storage.total += storage.agents.emplace_back(summarise(context, inventory)).total;
    for (const StoredItem& folder : inventory.unreadable_folders)
      storage.warnings.push_back({"unreadable-folder", folder.full_path().string() + " may not be listed."});
  }

  const std::unique_ptr<const sessions::SessionTree> tree = listing.get();
  std::vector<StoredSession> accepted;
  for (const Inventory& inventory : inventories) {
    for (const StoredSession& stored : stored_sessions(inventory, *tree)) {
      const bool has_names = stored.node != nullptr ? filter.accepts_names(*stored.node->log)
                                                    : filter.accepts_names(metadata_of_leftover(stored));
      if (!has_names || !filter.accepts_last_activity(stored.updated_at)) continue;
      accepted.push_back(stored);
      storage.matching += stored.disk_usage;
      ++(stored.node != nullptr && !stored.node->is_clutter() ? storage.session_count : storage.other_count);
    }
  }
  std::ranges::sort(accepted, {},
                    [](const StoredSession& each) { return std::pair(~each.disk_usage.bytes, each.id); });
  std::map<const Inventory*, RunningSessionCheck> running_checks;
  for (const StoredSession& stored : page.of(accepted)) {
    storage.largest.push_back(describe_session(
        stored, running_checks.try_emplace(stored.inventory, context, *stored.inventory).first->second));
  }
  storage.trash = list_trash(service, parameters).disk_usage;
  return storage;
}

std::string_view category_name(StorageCategory category) {
  return kCategoryNames[static_cast<std::size_t>(category)];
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
          {"otherCount", storage.other_count},
          {"matching", disk_usage_json(storage.matching)},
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
