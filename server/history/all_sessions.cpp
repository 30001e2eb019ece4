#include "history/all_sessions.h"

#include <fmt/format.h>

#include <functional>
#include <future>
#include <utility>

#include "base/hash.h"
#include "history/discovery/projects.h"

namespace wi {
namespace {

/// Some agents keep a session's title outside its log, and that title wins.
void apply_agent_titles(std::vector<IndexedLog>& logs) {
  for (IndexedLog& log : logs) {
    std::optional<std::string> title = log.source->title_of(log.id);
    if (!title) continue;
    log.title = std::move(*title);
    log.is_titled = true;
  }
}

void assign_projects_to(auto& logs, auto metadata_of) {
  std::vector<SessionMetadata*> sessions;
  sessions.reserve(logs.size());
  for (auto& log : logs) sessions.push_back(&std::invoke(metadata_of, log));
  assign_projects(sessions);
}

}  // namespace

std::vector<IndexedLog> AllSessions::sessions(IndexWait wait, Archiving archiving_mode) {
  std::vector<IndexedLog> logs = summary_indexer_.logs(wait);
  apply_agent_titles(logs);
  if (wait == IndexWait::WaitForAll && archiving_mode == Archiving::ArchiveCalls)
    archive_.update(logs, summary_indexer_);
  std::erase_if(logs, std::mem_fn(&IndexedLog::is_set_aside));
  resolve_duplicate_ids(logs, std::mem_fn(&IndexedLog::history_length));
  for (IndexedLog& log : logs) {
    if (!log.is_subagent) log.starting_folder = log.project_folder;
  }
  assign_projects_to(logs, std::identity());
  return logs;
}

std::vector<IndexedLog> AllSessions::sessions_written_since(Time since) {
  std::vector<IndexedLog> logs = summary_indexer_.logs_written_since(since);
  apply_agent_titles(logs);
  resolve_duplicate_ids(logs, std::mem_fn(&IndexedLog::history_length));
  assign_projects_to(logs, std::identity());
  return logs;
}

std::vector<LoggedCalls> AllSessions::calls_by_log() {
  constexpr int kMaxAttempts = 8;
  CallsAttempt attempt = try_to_collect_calls();
  for (int attempts = 1; attempt.did_logs_change && attempts < kMaxAttempts; ++attempts)
    attempt = try_to_collect_calls();
  assign_projects_to(attempt.calls_by_log, &LoggedCalls::metadata);
  return std::move(attempt.calls_by_log);
}

std::uint64_t AllSessions::digest() {
  std::vector<IndexedLog> logs = summary_indexer_.logs(IndexWait::WaitForAll);
  apply_agent_titles(logs);
  assign_projects_to(logs, std::identity());
  std::uint64_t digest = 0;
  for (const IndexedLog& log : logs) {
    digest += quick_hash(fmt::format("{} {} {} {} {}", log.status.digest(), log.is_readable, log.log,
                                     log.title, log.project_folder));
  }
  return digest;
}

AllSessions::CallsAttempt AllSessions::try_to_collect_calls() {
  const std::int64_t last_key_before = archive_.last_key();
  // Logs that share a session id are all counted, since their calls have ids of their own.
  std::vector<IndexedLog> logs = summary_indexer_.logs(IndexWait::WaitForAll);
  apply_agent_titles(logs);
  auto archiving = std::async(std::launch::async,
                              [&] { return archive_.update_and_load_deleted(logs, summary_indexer_); });
  std::vector<Ledger> ledgers = summary_indexer_.ledgers(logs);
  CallArchive::DeletedLogs deleted = archiving.get();

  CallsAttempt attempt{std::move(deleted.calls_by_log), deleted.last_key > last_key_before};
  attempt.calls_by_log.reserve(attempt.calls_by_log.size() + logs.size());
  for (std::size_t index = 0; index < logs.size(); ++index) {
    IndexedLog& log = logs[index];
    if (ledgers[index].lines.empty() && !log.source->status_of_log(log.log)) attempt.did_logs_change = true;
    attempt.calls_by_log.push_back({std::move(log), std::move(ledgers[index])});
  }
  return attempt;
}

std::vector<Warning> AllSessions::warnings() {
  std::vector<Warning> warnings;
  for (const std::optional<Warning>& warning :
       {summary_indexer_.warning(), text_.warning(), edits_.warning(), archive_.warning()}) {
    if (warning) warnings.push_back(*warning);
  }
  return warnings;
}

}  // namespace wi
