#include "api/storage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/filters.h"
#include "api/problems.h"
#include "api/shapes.h"
#include "housekeeping/cleaning.h"
#include "housekeeping/trash.h"

namespace wi::api {
namespace {

using housekeeping::Storage;

constexpr std::size_t kUsualLargest = 10;
/// In the order of `Category`.
constexpr auto kCategoryNames = std::to_array<std::string_view>(
    {"sessions", "artifacts", "attachments", "cache", "logs", "crashes", "stale", "other"});

Json agent_storage_json(const Storage::OfAgent& agent) {
  std::vector<std::pair<std::string_view, Amount>> categories;
  categories.reserve(kCategoryNames.size());
  for (const std::string_view name : kCategoryNames) categories.emplace_back(name, Amount{});
  for (const auto& [category, amount] : agent.amounts)
    categories[static_cast<std::size_t>(category)].second = amount;
  return Json::object({{"name", agent.name}, {"home", agent.home.native()}})
      .with_all_of(amount_json(agent.total))
      .with({{"categories", Json::object(categories, amount_json)}});
}

Json holder_json(const Storage::Holder& holder) {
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
      .with_all_of(amount_json(holder.amount));
}

Json suggestion_json(const Suggestion& suggestion) {
  return Json::object({
                          {"agent", suggestion.agent},
                          {"kind", category_name(suggestion.category)},
                          {"keepDays", suggestion.keep_days},
                          {"toTrash", suggestion.uses_trash},
                          {"command", suggestion.command()},
                      })
      .with_all_of(amount_json(suggestion.amount));
}

Json trashed_json(const Trashed& item) {
  return Json::object({{"id", item.id},
                       {"agent", item.agent},
                       {"title", text_or_null(item.title)},
                       {"deletedAt", item.deleted_at},
                       {"recordCount", item.record_count}})
      .with_all_of(amount_json(item.amount));
}

}  // namespace

std::string_view category_name(Category category) {
  return kCategoryNames[static_cast<std::size_t>(category)];
}

Storage measure_storage(Service& service, const Parameters& parameters) {
  return housekeeping::measure_storage(service.household(), agent_in(parameters),
                                       parameters.page(kUsualLargest));
}

Json storage_json(const Storage& storage) {
  const std::vector<Suggestion> suggestions = suggestions_for(storage);
  Amount freeable;
  for (const Suggestion& suggestion : suggestions) freeable += suggestion.amount;
  return amount_json(storage.total)
      .with({
          {"agents", Json::array(storage.agents, agent_storage_json)},
          {"largest", Json::array(storage.largest, holder_json)},
          {"sessionCount", storage.holder_count},
          {"freeable", amount_json(freeable)},
          {"suggestions", Json::array(suggestions, suggestion_json)},
          {"trash", amount_json(storage.trash)},
          {"warnings", Json::array(storage.warnings, warning_json)},
      });
}

std::string Suggestion::command() const {
  return fmt::format("clean {} --agent {}", category_name(category), agent);
}

std::vector<Suggestion> suggestions_for(const Storage& storage) {
  std::vector<Suggestion> suggestions;
  for (const Storage::OfAgent& agent : storage.agents) {
    for (const auto& [category, keep_days, uses_trash] : housekeeping::kChores) {
      const auto freeable = agent.freeable.find(category);
      if (freeable != agent.freeable.end() && freeable->second.files > 0)
        suggestions.push_back({agent.name, category, keep_days, uses_trash, freeable->second});
    }
  }
  std::ranges::stable_sort(suggestions, std::greater(),
                           [](const Suggestion& each) { return each.amount.bytes; });
  return suggestions;
}

TrashList list_trash(Service& service) {
  const housekeeping::Household household = service.household();
  const housekeeping::Trash trash(household);
  TrashList list{.folder = trash.folder(), .warnings = trash.warnings()};
  std::map<std::string_view, std::size_t> places;
  for (const housekeeping::TrashEntry& entry : trash.entries()) {
    const auto [place, is_first] = places.try_emplace(entry.about.id, list.items.size());
    if (is_first) list.items.push_back({entry.about.id, entry.about.agent, "", entry.deleted_at});
    Trashed& item = list.items[place->second];
    if (item.title.empty()) item.title = entry.about.title;
    item.amount += entry.amount();
    item.record_count += entry.about.records.size();
    list.amount += entry.amount();
  }
  return list;
}

Json trash_json(const TrashList& trash) {
  return Json::object({{"items", Json::array(trash.items, trashed_json)}, {"total", trash.items.size()}})
      .with_all_of(amount_json(trash.amount))
      .with({{"folder", trash.folder.native()}, {"warnings", Json::array(trash.warnings, warning_json)}});
}

}  // namespace wi::api
