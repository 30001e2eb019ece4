#include "housekeeping/deletion.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "housekeeping/selection.h"
#include "housekeeping/vigil.h"

namespace wi::housekeeping {
namespace {

Parcel narrowed(const Parcel& whole, Part part) {
  const auto goes = [part](const Item& item) {
    return part == Part::Whole || (item.category == Category::Artifacts) == (part == Part::ArtifactsOnly);
  };
  const auto holds_what_stays = [&](const Item& folder) {
    return std::ranges::any_of(whole.items, [&](const Item& item) {
      return !goes(item) && item.root == folder.root && item.path.starts_with(folder.path + '/');
    });
  };

  Parcel parcel = whole.emptied();
  for (const Item& item : whole.items) {
    if (goes(item) && !(item.is_folder() && holds_what_stays(item))) parcel.items.push_back(item);
  }
  for (const Record& record : whole.records) {
    if (record.is_removable && part != Part::ArtifactsOnly) parcel.records.push_back(record);
  }
  return parcel;
}

std::optional<Report::Remark> refusal_of(const Household& household, const Chosen& chosen,
                                         const Parcel& parcel) {
  if (chosen.gap) return chosen.gap;
  const Vigil vigil(household, *chosen.inventory);
  std::optional<std::string> reason = vigil.why_running(parcel.id);
  for (const Shelved* member : chosen.family) {
    if (!reason) reason = vigil.why_running(member->id_by_place);
    if (!reason) reason = vigil.why_running(member->status);
  }
  if (reason) return Report::Remark{parcel.id, "may-be-running", *reason};
  return while_app_holds_rows(parcel);
}

void warn_of_forks(const Household& household, std::span<const Shelved> sessions,
                   const std::set<std::string>& going, Report& report) {
  for (const Shelved& fork : sessions) {
    if (going.contains(fork.id) || !going.contains(fork.parent_id) || !needs_parents_log(household, fork))
      continue;
    report.warnings.push_back(fork_needs_log(fork, "Without this log it may not open in full."));
  }
}

}  // namespace

Report delete_sessions(const Household& household, const std::vector<std::string>& typed_ids, Part part,
                       const Consent& consent) {
  const Handle lock = consent.is_forced ? household.lock() : Handle();
  // This also keeps their calls, so what they cost stays in the reports.
  const std::vector<Shelved> sessions = household.history->library().sessions();
  const std::vector<Inventory> inventories = take_inventories(household.sites);
  const Trash trash(household);

  Report preview{.is_preview = true, .uses_trash = true};
  std::vector<Parcel> parcels;
  std::set<std::string> going;
  for (const Chosen& chosen : choose(typed_ids, sessions, inventories, trash.entries())) {
    Parcel parcel = narrowed(chosen.parcel, part);
    if (const std::optional<Report::Remark> refusal = refusal_of(household, chosen, parcel)) {
      preview.failed.push_back(*refusal);
    } else if (parcel.is_empty()) {
      const bool is_in_trash = !trash.entries_of(parcel.id).empty();
      preview.skipped.push_back({parcel.id, "nothing-to-delete",
                                 is_in_trash ? "it is already in the trash" : "it has nothing of that kind"});
    } else {
      for (const Shelved* member : chosen.family) going.insert(member->id);
      preview.add(parcels.emplace_back(std::move(parcel)));
    }
  }
  if (part != Part::ArtifactsOnly) warn_of_forks(household, sessions, going, preview);
  return consent.allows(preview) ? preview.carry_out(parcels, household.progress,
                                                     [&](const Parcel& parcel) { trash.put(parcel); })
                                 : preview;
}

}  // namespace wi::housekeeping
