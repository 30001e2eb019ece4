#include "features/storage/deletion.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "features/storage/forks.h"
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
  if (scope != DeletionScope::ArtifactsOnly) files.records = whole.records;
  return files;
}

bool is_any_turn_open(const Selection& selection) {
  return std::ranges::any_of(selection.family,
                             [](const IndexedLog* member) { return has_open_turn(*member); });
}

std::optional<OperationReport::Problem> refusal_of(const Selection& selection, const SessionFiles& files,
                                                   const RunningSessionCheck& running_check,
                                                   IfTurnIsOpen if_open) {
  if (selection.why_incomplete) return selection.why_incomplete;
  std::optional<std::string> reason = running_check.why_running(files.id);
  for (const IndexedLog* member : selection.family) {
    if (!reason) reason = running_check.why_running(member->id_from_path);
    if (!reason) reason = running_check.why_running(member->status);
  }
  if (reason) return OperationReport::Problem{files.id, "may-be-running", *reason};
  if (std::optional<OperationReport::Problem> refusal = refuse_rows_if_app_running(files)) return refusal;
  if (if_open == IfTurnIsOpen::Delete || !is_any_turn_open(selection)) return std::nullopt;
  return OperationReport::Problem{
      files.id, "turn-open",
      "its last turn has not ended, so the agent may be waiting for a tool or an answer; "
      "end the turn, or add --even-if-open if the agent has gone"};
}

/// One session that nothing but a fork could still keep from being deleted.
struct Candidate {
  SessionFiles files;
  const Inventory* inventory = nullptr;
  std::vector<Warning> warnings;
  std::vector<DependentLog> dependents;
};

std::vector<Warning> warnings_for(const Selection& selection, const SessionFiles& files,
                                  const RunningSessionCheck& running_check) {
  if (is_any_turn_open(selection)) {
    return {{"turn-may-be-lost",
             fmt::format(
                 "The last turn of {} has not ended. If the agent is still at work, the rest of it is lost.",
                 files.id)}};
  }
  const std::optional<Warning> warning = files.agent_storage->storage_layout().unseen_open_warning();
  if (warning && !running_check.is_plugin_running() && !files.keys().logs.empty()) return {*warning};
  return {};
}

void find_dependents(std::vector<Candidate>& candidates) {
  std::map<const Inventory*, std::vector<DependentLog>> logs_by_agent;
  for (Candidate& candidate : candidates) {
    const std::vector<Path> logs = candidate.files.keys().logs;
    if (logs.empty() || candidate.files.agent_storage->storage_layout().segment_id_of(logs.front()).empty())
      continue;
    const auto [dependent_logs, is_new] = logs_by_agent.try_emplace(candidate.inventory);
    if (is_new) dependent_logs->second = find_dependent_logs(*candidate.inventory);
    candidate.dependents = dependents_of(candidate.files, dependent_logs->second);
  }
}

/// Orders the sessions so that each fork goes before its parent, and refuses a parent whose fork stays.
std::vector<Candidate> forks_first(std::vector<Candidate> waiting, OperationReport& report) {
  find_dependents(waiting);
  std::vector<Candidate> ordered;
  std::set<Path> deleted_logs;
  const auto stays = [&](const DependentLog& fork) { return !deleted_logs.contains(fork.log); };
  for (bool has_progressed = true; has_progressed;) {
    const auto needed = std::ranges::stable_partition(
        waiting, [&](const Candidate& each) { return std::ranges::none_of(each.dependents, stays); });
    has_progressed = needed.begin() != waiting.begin();
    for (Candidate& candidate : std::span(waiting.begin(), needed.begin())) {
      for (const Path& log : candidate.files.keys().logs) deleted_logs.insert(log);
      ordered.push_back(std::move(candidate));
    }
    waiting.erase(waiting.begin(), needed.begin());
  }
  for (const Candidate& parent : waiting)
    report.failed.push_back(
        needed_by_fork_problem(parent.files.id, *std::ranges::find_if(parent.dependents, stays)));
  return ordered;
}

/// Throws if a fork that should have gone first is still there, because deleting it has failed.
void require_dependents_gone(const Candidate& candidate) {
  for (const DependentLog& fork : candidate.dependents) {
    if (!status_of(fork.log)) continue;
    const OperationReport::Problem problem = needed_by_fork_problem(candidate.files.id, fork);
    throw Error(ErrorKind::Conflict, problem.code, problem.reason);
  }
}

}  // namespace

OperationReport delete_sessions(const StorageContext& context, const std::vector<std::string>& typed_ids,
                                DeletionScope scope, const Confirmation& confirmation, IfTurnIsOpen if_open) {
  const FileHandle lock = confirmation.is_forced ? context.lock() : FileHandle();
  // Listing the sessions also archives their model calls, so their cost stays in the usage reports.
  const std::vector<IndexedLog> sessions = context.history->all_sessions().sessions();
  const std::vector<Inventory> inventories = take_inventories(context.agent_storages);
  const Trash trash(context);

  OperationReport preview{.is_preview = true, .uses_trash = true};
  std::vector<Candidate> candidates;
  for (const Selection& selection : select_sessions(typed_ids, sessions, inventories, trash.entries())) {
    SessionFiles files = limit_to_scope(selection.files, scope);
    const RunningSessionCheck running_check(context, *selection.inventory);
    if (const std::optional<OperationReport::Problem> refusal =
            refusal_of(selection, files, running_check, if_open)) {
      preview.failed.push_back(*refusal);
      continue;
    }
    const auto count_history_rows = [&] {
      files.history_rows = count_rows(files.agent_storage->storage_layout().history_rows(files.keys()));
    };
    if (scope != DeletionScope::ArtifactsOnly && !preview.attempt(files.id, count_history_rows)) continue;
    if (files.is_empty()) {
      const bool is_in_trash = !trash.entries_of(files.id).empty();
      preview.skipped.push_back({files.id, "nothing-to-delete",
                                 is_in_trash ? "it is already in the trash" : "it has nothing of that kind"});
    } else {
      candidates.push_back({files, selection.inventory, warnings_for(selection, files, running_check)});
    }
  }
  candidates = forks_first(std::move(candidates), preview);
  for (const Candidate& candidate : candidates) {
    preview.add(candidate.files);
    for (const Warning& warning : candidate.warnings) preview.warn_once(warning);
  }
  if (!confirmation.allows(preview)) return preview;

  const Progress::Job job(context.progress, preview.disk_usage().bytes);
  OperationReport report = std::move(preview);
  report.end_preview();
  for (const Candidate& candidate : candidates) {
    report.attempt(candidate.files.id, [&] {
      require_dependents_gone(candidate);
      trash.put(candidate.files);
      report.add(candidate.files);
    });
  }
  return report;
}

}  // namespace wi::storage
