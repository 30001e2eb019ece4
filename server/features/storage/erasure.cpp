#include "features/storage/erasure.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "features/breakpoints/hits.h"
#include "features/tasks/tasks.h"
#include "history/archive/approval_requests.h"
#include "history/archive/call_archive.h"

namespace wi::storage {
namespace {

std::vector<std::string> family_ids_of(const TrashEntry& entry) {
  std::vector<std::string> ids = entry.manifest_entry.subagent_ids;
  ids.push_back(entry.manifest_entry.id);
  return ids;
}

std::vector<std::string> former_logs_of(const TrashEntry& entry) {
  std::vector<std::string> logs;
  for (const auto& [name, status] : entry.contents) {
    const std::optional<StoredItem> item = entry.agent_storage->admit_stored_name(name, status);
    if (item && item->is_log()) logs.push_back(item->full_path());
  }
  return logs;
}

}  // namespace

TextErasure::TextErasure(const StorageContext& context, const Trash& trash,
                         std::span<const TrashEntry* const> entries)
    : state_folder_(context.state_folder) {
  for (const IndexedLog& log : context.history->all_sessions().sessions())
    remaining_ids_.insert({log.id, log.id_from_path});
  index_erasure_.kept_ids = remaining_ids_;
  for (const TrashEntry* entry : entries) {
    const std::vector<std::string> logs = former_logs_of(*entry);
    index_erasure_.erased_logs.insert(logs.begin(), logs.end());
    for (const std::string& id : family_ids_of(*entry)) {
      // An entry of artifacts alone takes nothing from a session that still exists.
      if (logs.empty() && remaining_ids_.contains(id)) continue;
      erased_ids_.insert(id);
      index_erasure_.kept_ids.erase(id);
    }
  }
  for (const TrashEntry& entry : trash.entries()) {
    if (std::ranges::count(entries, &entry) == 0)
      std::ranges::move(family_ids_of(entry), std::inserter(remaining_ids_, remaining_ids_.end()));
  }
  try {
    erase_state_rows();
  } catch (const std::runtime_error&) {
    return;  // The disk may be full until the entries have gone, so `finish` tries again.
  }
}

void TextErasure::erase_state_rows() {
  if (are_state_rows_erased_ || erased_ids_.empty()) return;
  breakpoints::Store store(state_folder_, {});
  auto transaction = store.database.begin_writing();
  erase_archived_titles(store.database, erased_ids_);

  const auto remains = [&](const std::string& id) { return remaining_ids_.contains(id); };
  std::set<std::string> gone = erased_ids_;
  std::erase_if(gone, remains);
  breakpoints::erase_hits_of_sessions(store, gone);
  erase_approval_requests(store.database, gone);

  warnings_.clear();
  for (const tasks::Task& task : tasks::tasks_in(store, std::nullopt)) {
    const std::vector<std::string> ids = tasks::sessions_of(store, task);
    if (std::ranges::none_of(ids, [&](const std::string& id) { return gone.contains(id); })) continue;
    if (task.is_closed() && std::ranges::none_of(ids, remains)) {
      tasks::erase_task_text(store, task);
    } else {
      warnings_.push_back(
          {"task-keeps-text", fmt::format("The task {} keeps its title and notes, since it {}.", task.id,
                                          task.is_closed() ? "has other sessions" : "has not ended")});
    }
  }
  transaction.commit();
  are_state_rows_erased_ = true;
}

void TextErasure::finish(OperationReport& report) {
  const auto fail = [&](const std::string& where, std::string_view advice) {
    report.failed.push_back({"the state folder", "text-not-erased",
                             fmt::format("text of deleted sessions may remain in {}{}", where, advice)});
  };
  constexpr std::string_view kTryAgain = "; empty the trash again to finish";
  const Path state_file = StateDatabase::file_in(state_folder_);
  try {
    erase_state_rows();
    if (status_of(state_file)) StateDatabase(state_folder_).purge_deleted_rows();
  } catch (const std::runtime_error& error) {
    const bool can_try_again = are_state_rows_erased_ || erased_ids_.empty();
    fail(fmt::format("{} ({})", state_file.string(), error.what()), can_try_again ? kTryAgain : "");
  }
  try {
    erase_from_index(state_folder_, index_erasure_);
  } catch (const std::runtime_error& error) {
    fail(error.what(), kTryAgain);
  }
  std::ranges::move(warnings_, std::back_inserter(report.warnings));
}

}  // namespace wi::storage
