#include "features/storage/deletion.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "features/storage/running_sessions.h"
#include "features/storage/selection.h"

namespace wi::storage {
namespace {

SessionFiles limit_to_scope(const SessionFiles& whole, DeletionScope scope) {
  const auto is_in_scope = [scope](const StoredItem& item) {
    return scope == DeletionScope::Whole ||
           (item.category == StorageCategory::Artifacts) == (scope == DeletionScope::ArtifactsOnly);
  };
  const auto holds_kept_item = [&](const StoredItem& folder) {
    return std::ranges::any_of(whole.items, [&](const StoredItem& item) {
      return !is_in_scope(item) && item.root == folder.root && item.path.starts_with(folder.path + '/');
    });
  };

  SessionFiles files = whole.without_contents();
  for (const StoredItem& item : whole.items) {
    if (is_in_scope(item) && !(item.is_folder() && holds_kept_item(item))) files.items.push_back(item);
  }
  for (const AgentRecord& record : whole.records) {
    if (record.is_removable && scope != DeletionScope::ArtifactsOnly) files.records.push_back(record);
  }
  return files;
}

std::optional<OperationReport::Problem> refusal_of(const StorageContext& context, const Selection& selection,
                                                   const SessionFiles& files) {
  if (selection.why_incomplete) return selection.why_incomplete;
  const RunningSessionCheck running_check(context, *selection.inventory);
  std::optional<std::string> reason = running_check.why_running(files.id);
  for (const IndexedLog* member : selection.family) {
    if (!reason) reason = running_check.why_running(member->id_from_path);
    if (!reason) reason = running_check.why_running(member->status);
  }
  if (reason) return OperationReport::Problem{files.id, "may-be-running", *reason};
  return refuse_rows_if_app_running(files);
}

void warn_of_forks(const StorageContext& context, std::span<const IndexedLog> sessions,
                   const std::set<std::string>& deleted_ids, OperationReport& report) {
  for (const IndexedLog& fork : sessions) {
    if (deleted_ids.contains(fork.id) || !deleted_ids.contains(fork.parent_id) ||
        !needs_parents_log(context, fork))
      continue;
    report.warnings.push_back(fork_needs_log(fork, "Without this log it may not open in full."));
  }
}

}  // namespace

OperationReport delete_sessions(const StorageContext& context, const std::vector<std::string>& typed_ids,
                                DeletionScope scope, const Confirmation& confirmation) {
  const FileHandle lock = confirmation.is_forced ? context.lock() : FileHandle();
  // Listing the sessions also archives their model calls, so their cost stays in the usage reports.
  const std::vector<IndexedLog> sessions = context.history->all_sessions().sessions();
  const std::vector<Inventory> inventories = take_inventories(context.agent_storages);
  const Trash trash(context);

  OperationReport preview{.is_preview = true, .uses_trash = true};
  std::vector<SessionFiles> file_sets;
  std::set<std::string> deleted_ids;
  for (const Selection& selection : select_sessions(typed_ids, sessions, inventories, trash.entries())) {
    SessionFiles files = limit_to_scope(selection.files, scope);
    if (const std::optional<OperationReport::Problem> refusal = refusal_of(context, selection, files)) {
      preview.failed.push_back(*refusal);
    } else if (files.is_empty()) {
      const bool is_in_trash = !trash.entries_of(files.id).empty();
      preview.skipped.push_back({files.id, "nothing-to-delete",
                                 is_in_trash ? "it is already in the trash" : "it has nothing of that kind"});
    } else {
      for (const IndexedLog* member : selection.family) deleted_ids.insert(member->id);
      preview.add(file_sets.emplace_back(std::move(files)));
    }
  }
  if (scope != DeletionScope::ArtifactsOnly) warn_of_forks(context, sessions, deleted_ids, preview);
  return confirmation.allows(preview) ? preview.execute(file_sets, context.progress,
                                                        [&](const SessionFiles& files) { trash.put(files); })
                                      : preview;
}

}  // namespace wi::storage
