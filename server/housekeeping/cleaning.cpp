#include "housekeeping/cleaning.h"

#include <algorithm>
#include <iterator>

#include "base/calendar.h"
#include "housekeeping/named_hashes.h"
#include "housekeeping/transfer.h"
#include "housekeeping/trash.h"
#include "housekeeping/vigil.h"

namespace wi::housekeeping {
namespace {

bool is_old_enough(const Item& item, const Chore& chore) {
  constexpr double kDayMs = 86'400'000;
  const auto age = static_cast<double>(milliseconds_now() - item.status.modified_ms());
  return item.is_folder() || chore.keep_days == 0 || age >= static_cast<double>(chore.keep_days) * kDayMs;
}

Parcel find_loose_litter(const Inventory& inventory, const Chore& chore, const Vigil& vigil, Report& report) {
  Parcel parcel{inventory.site};
  for (const Item& item : inventory.items) {
    if (item.category != chore.category || !is_old_enough(item, chore)) continue;
    if (item.mark == Mark::BeingWritten && vigil.is_recent(item.status)) {
      report.skipped.push_back({item.full_path(), "may-be-running", "it may be a write in progress"});
    } else {
      parcel.items.push_back(item);
    }
  }
  const std::optional<Report::Remark> refusal =
      chore.category == Category::Cache && !parcel.is_empty() ? while_app_runs(parcel) : std::nullopt;
  if (refusal) report.skipped.push_back(*refusal);
  return refusal ? parcel.emptied() : parcel;
}

/// A session's artifacts go together, by the age of the newest: a folder's own time misses edits within it.
Parcel find_litter_of(const Site& site, std::span<const Item> owned, const Chore& chore) {
  const bool has_log = std::ranges::any_of(owned, &Item::is_log);
  Parcel parcel{&site, owned.front().owner};
  for (const Item& item : owned) {
    const bool is_needed = item.mark == Mark::OnlyWithSession || (item.mark == Mark::NamedByLog && has_log);
    if (item.category != chore.category || is_needed) continue;
    if (!is_old_enough(item, chore)) return parcel.emptied();
    parcel.items.push_back(item);
  }
  return amount_of(parcel.items).files > 0 ? parcel : parcel.emptied();
}

bool do_logs_read_cleanly(const Household& household, const Site& site, std::span<const Item> owned) {
  return std::ranges::any_of(owned, &Item::is_log) && std::ranges::all_of(owned, [&](const Item& item) {
           if (!item.is_log()) return true;
           const auto log =
               household.history->library().surveyor().log(site.agent(), {item.owner, item.full_path()});
           return log && !log->has_warnings && log->updated_at != 0;
         });
}

/// Those of the agent's own search too, which follows links, and those that may yet be restored.
std::set<Path> every_log_of(const Inventory& inventory, const Trash& trash) {
  std::set<Path> logs;
  for (const FoundLog& found : inventory.site->agent()->find_logs().logs) logs.insert(found.path);
  for (const Item& item : inventory.items) {
    if (item.mark == Mark::Log) logs.insert(item.full_path());
  }
  for (const TrashEntry& entry : trash.entries()) {
    for (const auto& [name, status] : entry.contents) {
      const std::optional<Item> item =
          entry.site == inventory.site ? entry.site->admit(name, status) : std::nullopt;
      if (item && item->mark == Mark::Log) logs.insert(entry.files() / name);
    }
  }
  return logs;
}

/// An attachment is stored before the log names it, so a recent one stays however few days are kept.
Parcel find_unnamed_attachments(const Household& household, const Inventory& inventory, const Chore& chore,
                                const Trash& trash, Report& report) {
  const Vigil vigil(household, inventory);
  Parcel parcel{inventory.site, kAttachmentsId, "Attachments that no log names"};
  std::ranges::copy_if(inventory.items, std::back_inserter(parcel.items), [&](const Item& item) {
    return item.category == Category::Attachments && !item.is_folder() && is_old_enough(item, chore) &&
           !vigil.is_recent(item.status) && !hash_of(item).empty();
  });
  if (parcel.is_empty()) return parcel;

  std::set<std::string, std::less<>> named;
  const bool are_all_logs_found =
      inventory.closed.empty() && inventory.site->agent()->warnings().empty() && trash.warnings().empty();
  const auto read_whole = [&](const Path& log) { return add_named_hashes(log, named); };
  if (!are_all_logs_found || !std::ranges::all_of(every_log_of(inventory, trash), read_whole)) {
    report.skipped.push_back({kAttachmentsId, "unreadable-log",
                              "not every log can be read in full, so any of them may still be needed"});
    return parcel.emptied();
  }
  std::erase_if(parcel.items, [&](const Item& item) { return named.contains(hash_of(item)); });
  return parcel;
}

/// One file that cannot be removed does not hold up the others.
Report remove_for_good(std::span<const Parcel> parcels, Report report, Progress& progress) {
  const Progress::Job job(progress, report.amount().bytes);
  report.begin();
  for (const Parcel& parcel : parcels) {
    Parcel removed = parcel.emptied();
    for (const Item& item : parcel.items) {
      const auto remove = [&] {
        if (const std::optional<Spot> spot = item.find_spot()) spot->remove();
      };
      if (!item.is_folder() && report.attempt(item.full_path(), remove)) removed.items.push_back(item);
      progress.done += item.status.size;
    }
    report.attempt(parcel.site->name(), [&] { remove_emptied_folders(parcel.items); });
    report.add(removed);
  }
  return report;
}

}  // namespace

std::vector<Parcel> find_litter(const Household& household, const Inventory& inventory, const Chore& chore,
                                Report& report) {
  if (!inventory.amounts.contains(chore.category)) return {};
  const Vigil vigil(household, inventory);
  if (!chore.uses_trash) return {find_loose_litter(inventory, chore, vigil, report)};

  std::vector<Parcel> parcels;
  for (const std::span<const Item> owned : inventory.by_owner()) {
    Parcel parcel = find_litter_of(*inventory.site, owned, chore);
    if (parcel.is_empty()) continue;
    if (const std::optional<std::string> reason = vigil.why_running(parcel.id)) {
      report.skipped.push_back({parcel.id, "may-be-running", *reason});
    } else if (chore.category == Category::Stale &&
               !do_logs_read_cleanly(household, *inventory.site, owned)) {
      report.skipped.push_back({parcel.id, "unreadable-log",
                                "its newest log does not read cleanly, so the older one may be needed"});
    } else {
      parcel.title = inventory.site->agent()->title_of(parcel.id).value_or("");
      parcels.push_back(std::move(parcel));
    }
  }
  return parcels;
}

Report clean(const Household& household, const Chore& chore, std::string_view agent, const Consent& consent) {
  // The others need no state folder, which may be on the disk that is full.
  const Handle lock = consent.is_forced && chore.uses_trash ? household.lock() : Handle();
  const Trash trash(household);
  Report preview{.is_preview = true, .uses_trash = chore.uses_trash};
  std::vector<Parcel> parcels;
  for (const Site& site : household.sites) {
    if (!agent.empty() && site.name() != agent) continue;
    const Inventory inventory(site);
    std::ranges::move(find_litter(household, inventory, chore, preview), std::back_inserter(parcels));
    if (chore.category == Category::Artifacts)
      parcels.push_back(find_unnamed_attachments(household, inventory, chore, trash, preview));
  }
  std::erase_if(parcels, [](const Parcel& parcel) { return parcel.is_empty(); });
  for (const Parcel& parcel : parcels) {
    if (amount_of(parcel.items).files > 0) preview.add(parcel);
  }

  if (!consent.allows(preview)) return preview;
  if (!chore.uses_trash) return remove_for_good(parcels, preview, household.progress);
  return preview.carry_out(parcels, household.progress, [&](const Parcel& parcel) { trash.put(parcel); });
}

}  // namespace wi::housekeeping
