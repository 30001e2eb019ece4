#include "features/storage/running_sessions.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "base/calendar.h"

namespace wi::storage {

bool has_open_turn(const IndexedLog& log) {
  // Where the ends of turns are only inferred, a subagent's log often seems to stop within one.
  if (!log.is_turn_open || (log.is_subagent && !log.source->traits().marks_turn_ends)) return false;
  return std::chrono::milliseconds(std::abs(milliseconds_now() - log.status.modified_ms())) <
         kLongestSilentTurn;
}

RunningSessionCheck::RunningSessionCheck(const StorageContext& context, const Inventory& inventory)
    : inventory_(inventory),
      running_(inventory.agent_storage->agent()->running_sessions()),
      open_(context.state_folder),
      idle_minutes_(context.idle_minutes) {
  for (const AgentRecord& record : inventory.records) {
    if (record.is_marked_running) running_.insert(record.session_id);
  }
}

std::optional<std::string> RunningSessionCheck::why_running(const std::string& id) const {
  if (running_.contains(id)) return "the agent says that it is running; end it there first";
  if (inventory_.agent_storage->storage_layout().is_locked(id))
    return "the agent has it open; close it there first";
  if (open_.contains(id)) return "the agent has opened it and may write to it; restart the agent first";
  for (const StoredItem& item : inventory_.owned_by(id)) {
    if (item.category != StorageCategory::Sessions || item.is_folder() || item.status.size == 0) continue;
    if (std::optional<std::string> reason = why_running(item.status)) return reason;
  }
  return std::nullopt;
}

std::optional<std::string> RunningSessionCheck::why_running(const FileStatus& log) const {
  if (!is_recent(log)) return std::nullopt;
  return fmt::format("it changed in the last {} min, so it may be running; try again later", idle_minutes_);
}

bool RunningSessionCheck::is_reported_running(const std::string& id) const {
  return running_.contains(id) || open_.contains(id) ||
         inventory_.agent_storage->storage_layout().is_locked(id);
}

/// A time far in the future comes from a wrong clock. It must not count, or the file would stay recent.
bool RunningSessionCheck::is_recent(const FileStatus& status) const {
  return std::abs(milliseconds_now() - status.modified_ms()) < std::int64_t{60000} * idle_minutes_;
}

std::optional<OperationReport::Problem> refuse_if_app_running(const SessionFiles& files) {
  if (!files.agent_storage->storage_layout().is_app_running()) return std::nullopt;
  return OperationReport::Problem{files.id.empty() ? files.agent_storage->name() : files.id, "app-running",
                                  "the agent's app is running; quit it first"};
}

std::optional<OperationReport::Problem> refuse_rows_if_app_running(const SessionFiles& files) {
  return files.records.empty() ? std::nullopt : refuse_if_app_running(files);
}

}  // namespace wi::storage
