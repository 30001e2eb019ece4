#include "features/storage/cleaning.h"

#include <algorithm>
#include <iterator>

#include "base/calendar.h"
#include "features/storage/attachments.h"
#include "features/storage/running_sessions.h"
#include "features/storage/transfer.h"
#include "features/storage/trash.h"

namespace wi::storage {
namespace {

bool is_old_enough(const StoredItem& item, const CleanRule& chore) {
  constexpr double kDayMs = 86'400'000;
  const auto age = static_cast<double>(milliseconds_now() - item.status.modified_ms());
  return item.is_folder() || chore.keep_days == 0 || age >= static_cast<double>(chore.keep_days) * kDayMs;
}

SessionFiles find_loose_litter(const Inventory& inventory, const CleanRule& chore,
                               const RunningSessionCheck& vigil, OperationReport& report) {
  SessionFiles parcel{inventory.site};
  for (const StoredItem& item : inventory.items) {
    if (item.category != chore.category || !is_old_enough(item, chore)) continue;
    if (item.role == FileRole::BeingWritten && vigil.is_recent(item.status)) {
      report.skipped.push_back({item.full_path(), "may-be-running", "it may be a write in progress"});
    } else {
      parcel.items.push_back(item);
    }
  }
  const std::optional<OperationReport::Remark> refusal =
      chore.category == StorageCategory::Cache && !parcel.is_empty() ? while_app_runs(parcel) : std::nullopt;
  if (refusal) report.skipped.push_back(*refusal);
  return refusal ? parcel.emptied() : parcel;
}

/// A session's artifacts go together, by the age of the newest: a folder's own time misses edits within it.
SessionFiles find_litter_of(const AgentStorage& site, std::span<const StoredItem> owned,
                            const CleanRule& chore) {
  const bool has_log = std::ranges::any_of(owned, &StoredItem::is_log);
  SessionFiles parcel{&site, owned.front().owner};
  for (const StoredItem& item : owned) {
    const bool is_needed =
        item.role == FileRole::OnlyWithSession || (item.role == FileRole::NamedByLog && has_log);
    if (item.category != chore.category || is_needed) continue;
    if (!is_old_enough(item, chore)) return parcel.emptied();
    parcel.items.push_back(item);
  }
  return disk_usage_of(parcel.items).files > 0 ? parcel : parcel.emptied();
}

bool do_logs_read_cleanly(const StorageContext& context, const AgentStorage& site,
                          std::span<const StoredItem> owned) {
  return std::ranges::any_of(owned, &StoredItem::is_log) &&
         std::ranges::all_of(owned, [&](const StoredItem& item) {
           if (!item.is_log()) return true;
           const auto log = context.history->all_sessions().summary_indexer().log(
               site.agent(), {item.owner, item.full_path()});
           return log && !log->has_warnings && log->updated_at != 0;
         });
}

/// Those of the agent's own search too, which follows links, and those that may yet be restored.
std::set<Path> every_log_of(const Inventory& inventory, const Trash& trash) {
  std::set<Path> logs;
  for (const FoundLog& found : inventory.site->agent()->find_logs().logs) logs.insert(found.path);
  for (const StoredItem& item : inventory.items) {
    if (item.role == FileRole::Log) logs.insert(item.full_path());
  }
  for (const TrashEntry& entry : trash.entries()) {
    for (const auto& [name, status] : entry.contents) {
      const std::optional<StoredItem> item =
          entry.site == inventory.site ? entry.site->admit(name, status) : std::nullopt;
      if (item && item->role == FileRole::Log) logs.insert(entry.files() / name);
    }
  }
  return logs;
}

/// An attachment is stored before the log names it, so a recent one stays however few days are kept.
SessionFiles find_unnamed_attachments(const StorageContext& context, const Inventory& inventory,
                                      const CleanRule& chore, const Trash& trash, OperationReport& report) {
  const RunningSessionCheck vigil(context, inventory);
  SessionFiles parcel{inventory.site, kAttachmentsId, "Attachments that no log names"};
  std::ranges::copy_if(inventory.items, std::back_inserter(parcel.items), [&](const StoredItem& item) {
    return item.category == StorageCategory::Attachments && !item.is_folder() && is_old_enough(item, chore) &&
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
  std::erase_if(parcel.items, [&](const StoredItem& item) { return named.contains(hash_of(item)); });
  return parcel;
}

/// One file that cannot be removed does not hold up the others.
OperationReport remove_for_good(std::span<const SessionFiles> parcels, OperationReport report,
                                Progress& progress) {
  const Progress::Job job(progress, report.disk_usage().bytes);
  report.begin();
  for (const SessionFiles& parcel : parcels) {
    SessionFiles removed = parcel.emptied();
    for (const StoredItem& item : parcel.items) {
      const auto remove = [&] {
        if (const std::optional<DirEntryHandle> spot = item.find_handle()) spot->remove();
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

std::vector<SessionFiles> find_litter(const StorageContext& context, const Inventory& inventory,
                                      const CleanRule& chore, OperationReport& report) {
  if (!inventory.by_category.contains(chore.category)) return {};
  const RunningSessionCheck vigil(context, inventory);
  if (!chore.uses_trash) return {find_loose_litter(inventory, chore, vigil, report)};

  std::vector<SessionFiles> parcels;
  for (const std::span<const StoredItem> owned : inventory.by_owner()) {
    SessionFiles parcel = find_litter_of(*inventory.site, owned, chore);
    if (parcel.is_empty()) continue;
    if (const std::optional<std::string> reason = vigil.why_running(parcel.id)) {
      report.skipped.push_back({parcel.id, "may-be-running", *reason});
    } else if (chore.category == StorageCategory::Stale &&
               !do_logs_read_cleanly(context, *inventory.site, owned)) {
      report.skipped.push_back({parcel.id, "unreadable-log",
                                "its newest log does not read cleanly, so the older one may be needed"});
    } else {
      parcel.title = inventory.site->agent()->title_of(parcel.id).value_or("");
      parcels.push_back(std::move(parcel));
    }
  }
  return parcels;
}

OperationReport clean(const StorageContext& context, const CleanRule& chore, std::string_view agent,
                      const Consent& consent) {
  // The others need no state folder, which may be on the disk that is full.
  const FileHandle lock = consent.is_forced && chore.uses_trash ? context.lock() : FileHandle();
  const Trash trash(context);
  OperationReport preview{.is_preview = true, .uses_trash = chore.uses_trash};
  std::vector<SessionFiles> parcels;
  for (const AgentStorage& site : context.sites) {
    if (!agent.empty() && site.name() != agent) continue;
    const Inventory inventory(site);
    std::ranges::move(find_litter(context, inventory, chore, preview), std::back_inserter(parcels));
    if (chore.category == StorageCategory::Artifacts)
      parcels.push_back(find_unnamed_attachments(context, inventory, chore, trash, preview));
  }
  std::erase_if(parcels, [](const SessionFiles& parcel) { return parcel.is_empty(); });
  for (const SessionFiles& parcel : parcels) {
    if (disk_usage_of(parcel.items).files > 0) preview.add(parcel);
  }

  if (!consent.allows(preview)) return preview;
  if (!chore.uses_trash) return remove_for_good(parcels, preview, context.progress);
  return preview.carry_out(parcels, context.progress, [&](const SessionFiles& parcel) { trash.put(parcel); });
}

}  // namespace wi::storage
