#include "features/storage/restore_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "features/storage/running_sessions.h"

namespace wi::storage {
namespace {

/// Two logs of one session would hide each other, unless ours is just an older generation.
const StoredItem* rival_of(const StoredItem& log, const SessionFiles& parcel, const Inventory& inventory) {
  for (const StoredItem& theirs : inventory.owned_by(log.owner)) {
    const auto is_theirs = [&](const StoredItem& ours) {
      return ours.root == theirs.root && ours.path == theirs.path;
    };
    if (!theirs.is_log() || std::ranges::any_of(parcel.items, is_theirs)) continue;
    const std::array sibling{FolderEntry{theirs.full_path().filename(), FileKind::Regular}};
    const bool is_older =
        log.full_path().parent_path() == theirs.full_path().parent_path() &&
        parcel.site->storage_layout().is_superseded(log.full_path().filename().native(), sibling);
    if (!is_older) return &theirs;
  }
  return nullptr;
}

}  // namespace

bool may_come_home(const SessionFiles& parcel, const Inventory& inventory, OperationReport& report) {
  const auto any_log = std::ranges::find_if(inventory.items, &StoredItem::is_log);
  for (const StoredItem& log : parcel.items) {
    if (!log.is_log()) continue;
    if (const StoredItem* const rival = rival_of(log, parcel, inventory)) {
      report.skipped.push_back(
          {parcel.id, "session-exists", "the agent already has it, as " + rival->full_path().string()});
      return false;
    }
    if (any_log != inventory.items.end() &&
        !parcel.site->storage_layout().may_lie_beside(log.full_path(), any_log->full_path())) {
      report.failed.push_back(
          {parcel.id, "logs-do-not-mix",
           fmt::format("the agent would not start with {} beside {}", log.full_path().filename().string(),
                       any_log->full_path().string())});
      return false;
    }
  }
  const std::optional<OperationReport::Remark> refusal = while_app_holds_rows(parcel);
  if (refusal) report.failed.push_back(*refusal);
  return !refusal;
}

bool put_records_back(const SessionFiles& parcel, SessionFiles& arrived, OperationReport& report) {
  const StorageLayout& storage_layout = parcel.site->storage_layout();
  bool has_all = true;
  for (const AgentRecord& record : parcel.records) {
    const std::optional<std::string> why_not =
        storage_layout.is_valid(record) ? storage_layout.put_record(record) : "it is of an unknown kind";
    if (!why_not) {
      arrived.records.push_back(record);
      continue;
    }
    report.skipped.push_back({fmt::format("{} in {}", record.session_id, record.store),
                              why_not == kAlreadyThere ? "already-there" : "record-not-restored", *why_not});
    has_all = has_all && std::ranges::any_of(storage_layout.records(), [&](const AgentRecord& theirs) {
                return theirs.cells == record.cells;
              });
  }
  return has_all;
}

OperationReport::Remark name_is_taken(const Path& path, bool is_same) {
  if (is_same) return {path, "already-there", std::string(kAlreadyThere)};
  return {path, "different-file", "a different file has that name, and stays"};
}

}  // namespace wi::storage
