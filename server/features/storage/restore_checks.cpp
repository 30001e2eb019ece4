#include "features/storage/restore_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "features/storage/running_sessions.h"

namespace wi::storage {
namespace {

/// Returns the agent's log that conflicts with `log`, or null. Two logs of one session would hide each other,
/// unless the restored one is superseded by the existing one beside it.
const StoredItem* find_conflicting_log(const StoredItem& log, const SessionFiles& files,
                                       const Inventory& inventory) {
  for (const StoredItem& existing : inventory.owned_by(log.owner)) {
    const auto has_same_path = [&](const StoredItem& item) {
      return item.root == existing.root && item.path == existing.path;
    };
    if (!existing.is_log() || std::ranges::any_of(files.items, has_same_path)) continue;
    const std::array sibling{FolderEntry{existing.full_path().filename(), FileKind::Regular}};
    const bool is_older =
        log.full_path().parent_path() == existing.full_path().parent_path() &&
        files.agent_storage->storage_layout().is_superseded(log.full_path().filename().native(), sibling);
    if (!is_older) return &existing;
  }
  return nullptr;
}

}  // namespace

bool check_restorable(const SessionFiles& files, const Inventory& inventory, OperationReport& report) {
  const auto any_log = std::ranges::find_if(inventory.items, &StoredItem::is_log);
  for (const StoredItem& log : files.items) {
    if (!log.is_log()) continue;
    if (const StoredItem* const conflict = find_conflicting_log(log, files, inventory)) {
      report.skipped.push_back(
          {files.id, "session-exists", "the agent already has it, as " + conflict->full_path().string()});
      return false;
    }
    if (any_log != inventory.items.end() &&
        !files.agent_storage->storage_layout().can_coexist(log.full_path(), any_log->full_path())) {
      report.failed.push_back(
          {files.id, "logs-do-not-mix",
           fmt::format("the agent would not start with {} beside {}", log.full_path().filename().string(),
                       any_log->full_path().string())});
      return false;
    }
  }
  const std::optional<OperationReport::Problem> refusal = refuse_rows_if_app_running(files);
  if (refusal) report.failed.push_back(*refusal);
  return !refusal;
}

bool restore_records(const SessionFiles& files, SessionFiles& restored, OperationReport& report) {
  const StorageLayout& storage_layout = files.agent_storage->storage_layout();
  bool has_all = true;
  for (const AgentRecord& record : files.records) {
    const std::optional<std::string> why_not =
        storage_layout.is_valid(record) ? storage_layout.restore_record(record) : "it is of an unknown kind";
    if (!why_not) {
      restored.records.push_back(record);
      continue;
    }
    report.skipped.push_back({fmt::format("{} in {}", record.session_id, record.store),
                              why_not == kAlreadyThere ? "already-there" : "record-not-restored", *why_not});
    has_all = has_all && std::ranges::any_of(storage_layout.records(), [&](const AgentRecord& existing) {
                return existing.cells == record.cells;
              });
  }
  return has_all;
}

OperationReport::Problem name_taken_problem(const Path& path, bool is_same) {
  if (is_same) return {path, "already-there", std::string(kAlreadyThere)};
  return {path, "different-file", "a different file has that name, and stays"};
}

}  // namespace wi::storage
