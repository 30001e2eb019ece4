#include "housekeeping/storage.h"

#include <algorithm>
#include <set>

#include "housekeeping/cleaning.h"
#include "housekeeping/trash.h"
#include "housekeeping/vigil.h"

namespace wi::housekeeping {
namespace {

struct Holding {
  const Inventory* inventory;
  std::string id;
  std::span<const Item> items;
  Amount amount;
};

Storage::OfAgent summarise(const Household& household, const Inventory& inventory) {
  Storage::OfAgent summary{
      .name = inventory.site->name(), .home = inventory.site->agent()->home(), .amounts = inventory.amounts};
  for (const auto& [category, amount] : inventory.amounts) summary.total += amount;
  for (const Chore& chore : kChores) {
    Report held_back;
    for (const Parcel& parcel : find_litter(household, inventory, chore, held_back))
      summary.freeable[chore.category] += amount_of(parcel.items);
  }
  return summary;
}

/// A session that is only a row has a log that the walk does not see.
std::optional<FoundLog> log_of(const Holding& holding) {
  const auto main_log = std::ranges::find_if(holding.items, &Item::is_log);
  if (main_log != holding.items.end()) return FoundLog{holding.id, main_log->full_path()};
  const std::vector<Record>& records = holding.inventory->records;
  if (std::ranges::find(records, holding.id, &Record::session_id) == records.end()) return std::nullopt;
  const std::vector<FoundLog> logs = holding.inventory->site->agent()->find_logs().logs;
  const auto found = std::ranges::find(logs, holding.id, &FoundLog::id);
  return found == logs.end() ? std::nullopt : std::optional(*found);
}

void add_holdings(const Inventory& inventory, std::vector<Holding>& holdings) {
  std::set<std::string_view> ids;
  for (const std::span<const Item> items : inventory.by_owner()) {
    const Amount amount = amount_of(items);
    if (amount.files == 0) continue;
    holdings.push_back({&inventory, items.front().owner, items, amount});
    ids.insert(items.front().owner);
  }
  for (const Record& record : inventory.records) {
    if (record.is_removable && ids.insert(record.session_id).second)
      holdings.push_back({&inventory, record.session_id});
  }
}

Storage::Holder describe_holder(const Household& household, const Holding& holding, const Vigil& vigil) {
  const auto& agent = holding.inventory->site->agent();
  const std::string& id = holding.id;
  Storage::Holder holder{.agent = std::string(agent->name()),
                         .id = id,
                         .amount = holding.amount,
                         .why_running = vigil.why_running(id)};

  const std::optional<FoundLog> found = log_of(holding);
  const auto log = found ? household.history->library().surveyor().log(agent, *found) : std::nullopt;
  if (log) {
    holder.title = log->title;
    holder.cwd = log->cwd;
    holder.updated_at = log->updated_at;
    holder.is_subagent = log->is_subagent;
  } else {
    for (const Item& item : holding.items)
      holder.updated_at = std::max(holder.updated_at, item.status.modified_ms());
    holder.is_leftover = true;
  }
  holder.title = agent->title_of(id).value_or(holder.title);
  return holder;
}

}  // namespace

Storage measure_storage(const Household& household, std::string_view agent, Page largest) {
  Storage storage;
  std::list<Inventory> inventories;
  std::vector<Holding> holdings;
  for (const Site& site : household.sites) {
    if (!agent.empty() && site.name() != agent) continue;
    const Inventory& inventory = inventories.emplace_back(site);
    storage.total += storage.agents.emplace_back(summarise(household, inventory)).total;
    for (const Item& folder : inventory.closed)
      storage.warnings.push_back({"unreadable-folder", folder.full_path().string() + " may not be listed."});
    add_holdings(inventory, holdings);
  }

  std::ranges::stable_sort(holdings, std::greater(),
                           [](const Holding& holding) { return holding.amount.bytes; });
  storage.holder_count = holdings.size();
  std::map<const Inventory*, Vigil> vigils;
  for (const Holding& holding : largest.of(holdings)) {
    const Vigil& vigil = vigils.try_emplace(holding.inventory, household, *holding.inventory).first->second;
    storage.largest.push_back(describe_holder(household, holding, vigil));
  }

  const Trash trash(household);
  for (const TrashEntry& entry : trash.entries()) {
    if (agent.empty() || entry.about.agent == agent) storage.trash += entry.amount();
  }
  return storage;
}

}  // namespace wi::housekeeping
