#include "features/storage/restore_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iterator>

#include "app/formatting.h"
#include "base/calendar.h"
#include "features/storage/forks.h"
#include "features/storage/manifest.h"
#include "features/storage/running_sessions.h"

namespace wi::storage {
namespace {

/// An interrupted delete can leave a log and its compressed twin in two entries of the trash.
bool is_restored_twin(const StoredItem& existing, const StoredItem& log,
                      std::span<const SessionFiles> restored) {
  const std::string one = existing.stored_name();
  const std::string other = log.stored_name();
  if (one != other + ".zst" && other != one + ".zst") return false;
  return std::ranges::any_of(restored, [&](const SessionFiles& files) {
    return std::ranges::find(files.items, one, &StoredItem::stored_name) != files.items.end();
  });
}

/// Returns the agent's log that conflicts with `log`, or null. Two logs of one session would hide each other,
/// unless the restored one is superseded by the existing one beside it, or they are different segments.
const StoredItem* find_conflicting_log(const StoredItem& log, const SessionFiles& files,
                                       const Inventory& inventory,
                                       std::span<const SessionFiles> just_restored) {
  for (const StoredItem& existing : inventory.owned_by(log.owner)) {
    const auto has_same_path = [&](const StoredItem& item) {
      return item.root == existing.root && item.path == existing.path;
    };
    if (!existing.is_log() || std::ranges::any_of(files.items, has_same_path)) continue;
    if (is_restored_twin(existing, log, just_restored)) continue;
    const StorageLayout& layout = files.agent_storage->storage_layout();
    if (layout.segment_id_of(existing.full_path()) != layout.segment_id_of(log.full_path())) continue;
    const std::array sibling{FolderEntry{existing.full_path().filename(), FileKind::Regular}};
    const bool is_older = log.full_path().parent_path() == existing.full_path().parent_path() &&
                          layout.is_superseded(log.full_path().filename().native(), sibling);
    if (!is_older) return &existing;
  }
  return nullptr;
}

/// Dates forward the files that the agent would soon delete for their age. The new date is still old enough
/// that the session does not seem to be running.
void keep_from_expiring(const StorageContext& context, const SessionFiles& files, std::int64_t retention_days,
                        OperationReport& report) {
  using std::chrono::milliseconds;
  using std::chrono::minutes;
  constexpr std::int64_t kLongestRetentionDays = 100'000;
  const milliseconds retention = std::chrono::days(std::min(retention_days, kLongestRetentionDays));
  const milliseconds idle = minutes(context.idle_minutes + 1);
  const milliseconds preferred_age = std::max<milliseconds>(idle, kLongestSilentTurn + minutes(1));
  const milliseconds new_age = preferred_age <= retention / 2 ? preferred_age : idle;

  const Time now = milliseconds_now();
  bool is_any_expiring = false;
  for (const StoredItem& item : files.items) {
    const std::optional<DirEntryHandle> handle = item.find_handle();
    const std::optional<FileStatus> status = handle ? handle->status() : std::nullopt;
    if (!status || status->kind != FileKind::Regular) continue;
    if (milliseconds(now - status->modified_ms()) <= std::max(retention / 2, new_age)) continue;
    is_any_expiring = true;
    if (new_age < retention) set_modified_time(item.full_path(), now - new_age.count());
  }
  if (!is_any_expiring) return;
  const std::string rule =
      fmt::format("The agent deletes files that have not changed for {}", counted(retention_days, "day"));
  report.warn_once(
      {"agent-will-delete",
       new_age < retention
           ? fmt::format(
                 "{}, so the old files were given a recent date. Use the session by {}, or it goes again.",
                 rule, local_day(now + (retention - new_age).count()))
           : rule + ", and may delete these when it next starts. Have it keep them for longer."});
}

void warn_of_unrestored_parents(const AgentStorage& agent_storage, std::span<const SessionFiles> sessions,
                                OperationReport& report) {
  OperationReport among_themselves;
  warn_of_missing_bases(sessions, sessions, "", among_themselves);
  if (among_themselves.warnings.empty()) return;
  const std::array on_disk{
      SessionFiles{.agent_storage = &agent_storage, .items = Inventory(agent_storage).items}};
  warn_of_missing_bases(sessions, on_disk, "Restore that too, or it cannot be opened.", report);
}

}  // namespace

bool check_restorable(const SessionFiles& files, const Inventory& inventory, OperationReport& report,
                      std::span<const SessionFiles> just_restored) {
  const auto any_log = std::ranges::find_if(inventory.items, &StoredItem::is_log);
  for (const StoredItem& log : files.items) {
    if (!log.is_log()) continue;
    if (const StoredItem* const conflict = find_conflicting_log(log, files, inventory, just_restored)) {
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

bool restore_history_rows(const SessionKeys& keys, std::string_view text, SessionFiles& restored,
                          OperationReport& report) {
  const RestoredRows rows =
      restored.agent_storage->storage_layout().restore_history_rows(keys, parse_history_rows(text));
  restored.history_rows = rows.counts;
  bool has_all = true;
  for (const auto& [store, reason] : rows.why_not) {
    report.skipped.push_back({fmt::format("{} in {}", restored.id, store),
                              reason == kAlreadyThere ? "already-there" : "record-not-restored", reason});
    has_all = has_all && reason == kAlreadyThere;
  }
  return has_all;
}

void finish_restore(const StorageContext& context, std::span<const SessionFiles> sessions,
                    OperationReport& report) {
  for (const AgentStorage& agent_storage : context.agent_storages) {
    std::vector<SessionFiles> own;
    std::ranges::copy_if(sessions, std::back_inserter(own),
                         [&](const SessionFiles& files) { return files.agent_storage == &agent_storage; });
    const StorageLayout& layout = agent_storage.storage_layout();
    const std::optional<std::int64_t> retention_days = layout.retention_days();
    std::vector<Path> logs;
    for (const SessionFiles& files : own) {
      std::ranges::move(files.keys().logs, std::back_inserter(logs));
      if (retention_days)
        report.attempt(files.id, [&] { keep_from_expiring(context, files, *retention_days, report); });
    }
    if (logs.empty()) continue;
    std::ranges::move(layout.register_restored(logs), std::back_inserter(report.warnings));
    warn_of_unrestored_parents(agent_storage, own, report);
  }
}

OperationReport::Problem name_taken_problem(const Path& path, bool is_same) {
  if (is_same) return {path, "already-there", std::string(kAlreadyThere)};
  return {path, "different-file", "a different file has that name, and stays"};
}

}  // namespace wi::storage
