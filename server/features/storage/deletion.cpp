#include "features/storage/deletion.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "features/storage/running_sessions.h"
#include "features/storage/selection.h"

namespace wi::storage {
namespace {

SessionFiles narrowed(const SessionFiles& whole, DeletionScope part) {
  const auto goes = [part](const StoredItem& item) {
    return part == DeletionScope::Whole ||
           (item.category == StorageCategory::Artifacts) == (part == DeletionScope::ArtifactsOnly);
  };
  const auto holds_what_stays = [&](const StoredItem& folder) {
    return std::ranges::any_of(whole.items, [&](const StoredItem& item) {
      return !goes(item) && item.root == folder.root && item.path.starts_with(folder.path + '/');
    });
  };

  SessionFiles parcel = whole.emptied();
  for (const StoredItem& item : whole.items) {
    if (goes(item) && !(item.is_folder() && holds_what_stays(item))) parcel.items.push_back(item);
  }
  for (const AgentRecord& record : whole.records) {
    if (record.is_removable && part != DeletionScope::ArtifactsOnly) parcel.records.push_back(record);
  }
  return parcel;
}

std::optional<OperationReport::Remark> refusal_of(const StorageContext& context, const Chosen& chosen,
                                                  const SessionFiles& parcel) {
  if (chosen.gap) return chosen.gap;
  const RunningSessionCheck vigil(context, *chosen.inventory);
  std::optional<std::string> reason = vigil.why_running(parcel.id);
  for (const IndexedLog* member : chosen.family) {
    if (!reason) reason = vigil.why_running(member->id_by_place);
    if (!reason) reason = vigil.why_running(member->status);
  }
  if (reason) return OperationReport::Remark{parcel.id, "may-be-running", *reason};
  return while_app_holds_rows(parcel);
}

void warn_of_forks(const StorageContext& context, std::span<const IndexedLog> sessions,
                   const std::set<std::string>& going, OperationReport& report) {
  for (const IndexedLog& fork : sessions) {
    if (going.contains(fork.id) || !going.contains(fork.parent_id) || !needs_parents_log(context, fork))
      continue;
    report.warnings.push_back(fork_needs_log(fork, "Without this log it may not open in full."));
  }
}

}  // namespace

OperationReport delete_sessions(const StorageContext& context, const std::vector<std::string>& typed_ids,
                                DeletionScope part, const Consent& consent) {
  const FileHandle lock = consent.is_forced ? context.lock() : FileHandle();
  // This also keeps their calls, so what they cost stays in the reports.
  const std::vector<IndexedLog> sessions = context.history->all_sessions().sessions();
  const std::vector<Inventory> inventories = take_inventories(context.sites);
  const Trash trash(context);

  OperationReport preview{.is_preview = true, .uses_trash = true};
  std::vector<SessionFiles> parcels;
  std::set<std::string> going;
  for (const Chosen& chosen : choose(typed_ids, sessions, inventories, trash.entries())) {
    SessionFiles parcel = narrowed(chosen.parcel, part);
    if (const std::optional<OperationReport::Remark> refusal = refusal_of(context, chosen, parcel)) {
      preview.failed.push_back(*refusal);
    } else if (parcel.is_empty()) {
      const bool is_in_trash = !trash.entries_of(parcel.id).empty();
      preview.skipped.push_back({parcel.id, "nothing-to-delete",
                                 is_in_trash ? "it is already in the trash" : "it has nothing of that kind"});
    } else {
      for (const IndexedLog* member : chosen.family) going.insert(member->id);
      preview.add(parcels.emplace_back(std::move(parcel)));
    }
  }
  if (part != DeletionScope::ArtifactsOnly) warn_of_forks(context, sessions, going, preview);
  return consent.allows(preview) ? preview.carry_out(parcels, context.progress,
                                                     [&](const SessionFiles& parcel) { trash.put(parcel); })
                                 : preview;
}

}  // namespace wi::storage
