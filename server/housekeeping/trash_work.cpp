#include "housekeeping/trash_work.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "housekeeping/homecoming.h"
#include "housekeeping/transfer.h"
#include "housekeeping/trash.h"
#include "session/ids.h"

namespace wi::housekeeping {
namespace {

/// The latest first.
std::vector<const TrashEntry*> find_entries(const Trash& trash, const std::vector<std::string>& typed_ids) {
  std::set<std::string_view> known;
  for (const TrashEntry& entry : trash.entries()) known.insert(entry.about.id);

  std::set<std::string> ids;
  for (const std::string& typed : typed_ids) {
    const std::optional<std::string> id = match_id(typed, known);
    if (!id)
      throw Error(Fault::NotFound, "not-in-trash",
                  fmt::format(R"(Nothing in the trash has the id "{}".)", typed));
    ids.insert(*id);
  }
  std::vector<const TrashEntry*> entries;
  for (const TrashEntry& entry : trash.entries()) {
    if (typed_ids.empty() || ids.contains(entry.about.id)) entries.push_back(&entry);
  }
  return entries;
}

/// So that an older generation comes back after the log that took its place.
void mark_superseded_logs(Parcel& parcel) {
  std::map<Path, std::vector<FolderEntry>> logs_by_folder;
  for (const Item& item : parcel.items) {
    if (item.is_log())
      logs_by_folder[item.full_path().parent_path()].push_back(
          {item.full_path().filename(), item.status.kind});
  }
  for (Item& item : parcel.items) {
    const Path path = item.full_path();
    if (item.is_log() &&
        parcel.site->estate().is_superseded(path.filename().native(), logs_by_folder[path.parent_path()]))
      item.category = Category::Stale;
  }
}

/// Returns whether the entry now holds nothing that the agent lacks.
bool bring_back(const TrashEntry& entry, const Inventory& inventory, Parcel& arrived, Report& report,
                Progress& progress) {
  Parcel parcel = arrived.emptied();
  parcel.records = entry.about.records;
  bool is_all_back = true;
  for (const auto& [name, status] : entry.contents) {
    if (std::optional<Item> item = entry.site->admit(name, status)) {
      parcel.items.push_back(std::move(*item));
    } else if (status.kind != FileKind::Folder) {
      report.skipped.push_back(
          {entry.files() / name, "not-a-sessions", "it has no place among the agent's sessions"});
      is_all_back = false;
    }
  }
  mark_superseded_logs(parcel);
  parcel.put_main_log_first();
  if (!may_come_home(parcel, inventory, report)) return false;

  for (const Item& item : parcel.items) {
    const Spot source = Spot::make(entry.folder, "files/" + item.stored_name());
    const Spot target = item.make_spot();
    if (item.is_folder()) {
      target.make_folder();
    } else if (move_file(source, target)) {
      arrived.items.push_back(item);
    } else if (!have_same_content(source, target)) {
      report.skipped.push_back(name_is_taken(target.path(), /*is_same=*/false));
      is_all_back = false;
    }
    progress.done += item.status.size;
  }
  return put_records_back(parcel, arrived, report) && is_all_back;
}

Report::Handled contents_of(const TrashEntry& entry) {
  Report::Handled handled{entry.about.agent, entry.about.id, entry.about.title};
  for (const auto& [name, status] : entry.contents) {
    if (status.kind != FileKind::Folder) handled.files.push_back({entry.files() / name, status.size});
  }
  for (const Record& record : entry.about.records) handled.records.push_back(record.store);
  return handled;
}

}  // namespace

Report restore_from_trash(const Household& household, const std::vector<std::string>& typed_ids) {
  const Handle lock = household.lock();
  const Trash trash(household);
  const std::vector<const TrashEntry*> entries = find_entries(trash, typed_ids);
  std::uint64_t bytes = 0;
  for (const TrashEntry* entry : entries) bytes += entry->amount().bytes;
  const Progress::Job job(household.progress, bytes);

  Report report;
  std::map<const Site*, Inventory> inventories;
  std::set<std::string_view> begun;
  for (const TrashEntry* entry : entries) {
    // A session that was deleted twice must meet the log that has just come back.
    if (!begun.insert(entry->about.id).second) inventories.erase(entry->site);
    const Inventory& inventory = inventories.try_emplace(entry->site, *entry->site).first->second;
    Parcel arrived{entry->site, entry->about.id, entry->about.title, entry->about.subagent_ids};
    report.attempt(arrived.id, [&] {
      if (bring_back(*entry, inventory, arrived, report, household.progress)) trash.erase(*entry);
    });
    report.add(arrived);
  }
  return report;
}

Report empty_trash(const Household& household, const std::vector<std::string>& typed_ids,
                   const Consent& consent) {
  const Handle lock = consent.is_forced ? household.lock() : Handle();
  const Trash trash(household);
  const std::vector<const TrashEntry*> entries = find_entries(trash, typed_ids);
  Report report{.is_preview = true, .warnings = trash.warnings()};
  for (const TrashEntry* entry : entries) report.handled.push_back(contents_of(*entry));
  if (!consent.allows(report)) return report;

  const Progress::Job job(household.progress, report.amount().bytes);
  report.begin();
  report.attempt("the trash", [&] { trash.erase_remnants(); });
  for (const TrashEntry* entry : entries) {
    if (report.attempt(entry->about.id, [&] { trash.erase(*entry); }))
      report.handled.push_back(contents_of(*entry));
    household.progress.done += entry->amount().bytes;
  }
  return report;
}

}  // namespace wi::housekeeping
