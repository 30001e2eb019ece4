#include "features/storage/running_sessions.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "base/calendar.h"
#include "base/fs/dir_entry_handle.h"
#include "base/fs/folder.h"
#include "base/hash.h"
#include "base/process/platform.h"
#include "features/storage/transfer.h"

namespace wi::storage {
namespace {

constexpr const char* kOpenFolder = "open";

}  // namespace

/// Each declarer locks a folder of its own in `open/`, which holds an empty file for each session.

void Presence::declare(const Path& state_folder, const std::set<std::string>& ids) {
  const std::scoped_lock one_at_a_time(mutex_);
  const Path all = state_folder / kOpenFolder;
  while (!lock_ || folder_.parent_path() != all || !status_of(folder_)) {
    create_private_folder(state_folder);
    for (const FolderEntry& entry : entries_of(all)) {
      if (const auto abandoned = try_to_lock(all / entry.name)) remove_tree(all, entry.name);
    }
    folder_ = all / platform::random_hex(8);
    create_private_folder(folder_);
    lock_ = try_to_lock(folder_).value_or(FileHandle());
  }

  std::set<std::string> marks;
  for (const std::string& id : ids) marks.insert(Checksum::of(id));
  for (const FolderEntry& entry : entries_of(folder_)) {
    if (marks.erase(entry.name) == 0) DirEntryHandle::make(folder_, entry.name).remove();
  }
  for (const std::string& role : marks) DirEntryHandle::make(folder_, role).create();
}

OpenSessions::OpenSessions(const Path& state_folder) {
  for (const FolderEntry& declarer : entries_of(state_folder / kOpenFolder)) {
    const Path folder = state_folder / kOpenFolder / declarer.name;
    if (try_to_lock(folder)) continue;
    for (const FolderEntry& role : entries_of(folder)) marks_.insert(role.name);
  }
}

bool OpenSessions::contains(const std::string& id) const {
  return marks_.contains(Checksum::of(id));
}

RunningSessionCheck::RunningSessionCheck(const StorageContext& context, const Inventory& inventory)
    : inventory_(inventory),
      running_(inventory.site->agent()->running_sessions()),
      open_(context.state_folder),
      idle_minutes_(context.idle_minutes) {
  for (const AgentRecord& record : inventory.records) {
    if (record.says_running) running_.insert(record.session_id);
  }
}

std::optional<std::string> RunningSessionCheck::why_running(const std::string& id) const {
  if (running_.contains(id)) return "the agent says that it is running; end it there first";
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

/// A time far ahead is a wrong clock's, and would otherwise stay recent for good.
bool RunningSessionCheck::is_recent(const FileStatus& status) const {
  return std::abs(milliseconds_now() - status.modified_ms()) < std::int64_t{60000} * idle_minutes_;
}

std::optional<OperationReport::Remark> while_app_runs(const SessionFiles& parcel) {
  if (!parcel.site->storage_layout().is_app_running()) return std::nullopt;
  return OperationReport::Remark{parcel.id.empty() ? parcel.site->name() : parcel.id, "app-running",
                                 "the agent's app is running; quit it first"};
}

std::optional<OperationReport::Remark> while_app_holds_rows(const SessionFiles& parcel) {
  return parcel.records.empty() ? std::nullopt : while_app_runs(parcel);
}

}  // namespace wi::storage
