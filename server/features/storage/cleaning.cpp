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

bool is_old_enough(const StoredItem& item, const CleanRule& rule) {
  constexpr double kDayMs = 86'400'000;
  const auto age = static_cast<double>(milliseconds_now() - item.status.modified_ms());
  return item.is_folder() || rule.keep_days == 0 || age >= static_cast<double>(rule.keep_days) * kDayMs;
}

/// Finds what a rule that bypasses the trash would remove. Each file is judged by its own age.
SessionFiles find_cleanable_files(const Inventory& inventory, const CleanRule& rule,
                                  const RunningSessionCheck& running_check, OperationReport& report) {
  SessionFiles files{inventory.agent_storage};
  for (const StoredItem& item : inventory.items) {
    if (item.category != rule.category || !is_old_enough(item, rule)) continue;
    if (item.role == FileRole::BeingWritten && running_check.is_recent(item.status)) {
      report.skipped.push_back({item.full_path(), "may-be-running", "it may be a write in progress"});
    } else {
      files.items.push_back(item);
    }
  }
  const std::optional<OperationReport::Problem> refusal =
      rule.category == StorageCategory::Cache && !files.is_empty() ? refuse_if_app_running(files)
                                                                   : std::nullopt;
  if (refusal) report.skipped.push_back(*refusal);
  return refusal ? files.without_contents() : files;
}

/// A session's files are cleaned together, and only if the newest is old enough. A folder's own time is
/// ignored, because it misses edits to the files inside.
SessionFiles find_cleanable_in_session(const AgentStorage& agent_storage, std::span<const StoredItem> owned,
                                       const CleanRule& rule) {
  const bool has_log = std::ranges::any_of(owned, &StoredItem::is_log);
  SessionFiles files{&agent_storage, owned.front().owner};
  for (const StoredItem& item : owned) {
    const bool is_needed = item.role == FileRole::OnlyWithSession ||
                           item.role == FileRole::OnlyIfSessionExists ||
                           (item.role == FileRole::NamedByLog && has_log);
    if (item.category != rule.category || is_needed) continue;
    if (!is_old_enough(item, rule)) return files.without_contents();
    files.items.push_back(item);
  }
  return disk_usage_of(files.items).files > 0 ? files : files.without_contents();
}

bool do_logs_read_cleanly(const StorageContext& context, const AgentStorage& agent_storage,
                          std::span<const StoredItem> owned) {
  return std::ranges::any_of(owned, &StoredItem::is_log) &&
         std::ranges::all_of(owned, [&](const StoredItem& item) {
           if (!item.is_log()) return true;
           const auto log = context.history->all_sessions().summary_indexer().log(
               agent_storage.agent(), {item.owner, item.full_path()});
           return log && !log->has_warnings && log->updated_at != 0;
         });
}

bool is_turn_open_in(const StorageContext& context, const AgentStorage& agent_storage,
                     std::span<const StoredItem> owned) {
  return std::ranges::any_of(owned, [&](const StoredItem& item) {
    const std::chrono::milliseconds age(milliseconds_now() - item.status.modified_ms());
    if (!item.is_log() || age >= kLongestSilentTurn) return false;
    const auto log = context.history->all_sessions().summary_indexer().log(agent_storage.agent(),
                                                                           {item.owner, item.full_path()});
    return log && has_open_turn(*log);
  });
}

/// Returns every log that could name an attachment. That includes logs behind links, which only the agent's
/// own search finds, and logs in the trash, which may yet be restored.
std::set<Path> every_log_of(const Inventory& inventory, const Trash& trash) {
  std::set<Path> logs;
  for (const FoundLog& found : inventory.agent_storage->agent()->find_logs().logs) logs.insert(found.path);
  for (const StoredItem& item : inventory.items) {
    if (item.role == FileRole::Log) logs.insert(item.full_path());
  }
  for (const TrashEntry& entry : trash.entries()) {
    for (const auto& [name, status] : entry.contents) {
      const std::optional<StoredItem> item = entry.agent_storage == inventory.agent_storage
                                                 ? entry.agent_storage->admit_stored_name(name, status)
                                                 : std::nullopt;
      if (item && item->role == FileRole::Log) logs.insert(entry.files() / name);
    }
  }
  return logs;
}

/// An attachment is stored before its log names it, so a recent one is kept even if `keep_days` is 0.
SessionFiles find_unnamed_attachments(const StorageContext& context, const Inventory& inventory,
                                      const CleanRule& rule, const Trash& trash, OperationReport& report) {
  const RunningSessionCheck running_check(context, inventory);
  SessionFiles files{inventory.agent_storage, kAttachmentsId, "Attachments that no log names"};
  std::ranges::copy_if(inventory.items, std::back_inserter(files.items), [&](const StoredItem& item) {
    return item.category == StorageCategory::Attachments && !item.is_folder() && is_old_enough(item, rule) &&
           !running_check.is_recent(item.status) && !hash_of(item).empty();
  });
  if (files.is_empty()) return files;

  std::set<std::string, std::less<>> named;
  const bool are_all_logs_found = inventory.unreadable_folders.empty() &&
                                  inventory.agent_storage->agent()->warnings().empty() &&
                                  trash.warnings().empty();
  const auto read_whole = [&](const Path& log) { return add_named_hashes(log, named); };
  if (!are_all_logs_found || !std::ranges::all_of(every_log_of(inventory, trash), read_whole)) {
    report.skipped.push_back({kAttachmentsId, "unreadable-log",
                              "not every log can be read in full, so any of them may still be needed"});
    return files.without_contents();
  }
  std::erase_if(files.items, [&](const StoredItem& item) { return named.contains(hash_of(item)); });
  return files;
}

/// Removes the files without the trash. A file that cannot be removed does not stop the others.
OperationReport remove_permanently(std::span<const SessionFiles> file_sets, OperationReport report,
                                   Progress& progress) {
  const Progress::Job job(progress, report.disk_usage().bytes);
  report.end_preview();
  for (const SessionFiles& files : file_sets) {
    SessionFiles removed = files.without_contents();
    for (const StoredItem& item : files.items) {
      const auto remove = [&] {
        if (const std::optional<DirEntryHandle> handle = item.find_handle()) handle->remove();
      };
      if (!item.is_folder() && report.attempt(item.full_path(), remove)) removed.items.push_back(item);
      progress.done += item.status.size;
    }
    report.attempt(files.agent_storage->name(), [&] { remove_emptied_folders(files.items); });
    report.add(removed);
  }
  return report;
}

}  // namespace

std::vector<SessionFiles> find_cleanable(const StorageContext& context, const Inventory& inventory,
                                         const CleanRule& rule, OperationReport& report) {
  if (!inventory.by_category.contains(rule.category)) return {};
  const RunningSessionCheck running_check(context, inventory);
  if (!rule.uses_trash) return {find_cleanable_files(inventory, rule, running_check, report)};

  std::vector<SessionFiles> file_sets;
  for (const std::span<const StoredItem> owned : inventory.by_owner()) {
    SessionFiles files = find_cleanable_in_session(*inventory.agent_storage, owned, rule);
    if (files.is_empty()) continue;
    if (const std::optional<std::string> reason = running_check.why_running(files.id)) {
      report.skipped.push_back({files.id, "may-be-running", *reason});
    } else if (is_turn_open_in(context, *inventory.agent_storage, owned)) {
      report.skipped.push_back({files.id, "may-be-running", "its last turn has not ended"});
    } else if (rule.category == StorageCategory::Stale &&
               !do_logs_read_cleanly(context, *inventory.agent_storage, owned)) {
      report.skipped.push_back({files.id, "unreadable-log",
                                "its newest log does not read cleanly, so the older one may be needed"});
    } else {
      files.title = inventory.agent_storage->agent()->title_of(files.id).value_or("");
      file_sets.push_back(std::move(files));
    }
  }
  return file_sets;
}

OperationReport clean(const StorageContext& context, const CleanRule& rule, std::string_view agent,
                      const Confirmation& confirmation) {
  // Only the trash needs the lock. Other clean-ups must work even if the state folder's disk is full.
  const FileHandle lock = confirmation.is_forced && rule.uses_trash ? context.lock() : FileHandle();
  const Trash trash(context);
  OperationReport preview{.is_preview = true, .uses_trash = rule.uses_trash};
  std::vector<SessionFiles> file_sets;
  for (const AgentStorage& agent_storage : context.agent_storages) {
    if (!agent.empty() && agent_storage.name() != agent) continue;
    const Inventory inventory(agent_storage);
    std::ranges::move(find_cleanable(context, inventory, rule, preview), std::back_inserter(file_sets));
    if (rule.category == StorageCategory::Artifacts)
      file_sets.push_back(find_unnamed_attachments(context, inventory, rule, trash, preview));
  }
  std::erase_if(file_sets, [](const SessionFiles& files) { return files.is_empty(); });
  for (const SessionFiles& files : file_sets) {
    if (disk_usage_of(files.items).files > 0) preview.add(files);
  }

  if (!confirmation.allows(preview)) return preview;
  if (!rule.uses_trash) return remove_permanently(file_sets, preview, context.progress);
  return preview.execute(file_sets, context.progress, [&](const SessionFiles& files) { trash.put(files); });
}

}  // namespace wi::storage
