#include "history/all_sessions.h"

#include <future>
#include <utility>

namespace wi {
namespace {

void add_outside_titles(std::vector<IndexedLog>& logs) {
  for (IndexedLog& log : logs) {
    std::optional<std::string> title = log.source->title_of(log.id);
    if (!title) continue;
    log.title = std::move(*title);
    log.is_titled = true;
  }
}

}  // namespace

std::vector<IndexedLog> AllSessions::sessions(IndexWait wait, Archiving keeping) {
  std::vector<IndexedLog> logs = summary_indexer_.logs(wait);
  add_outside_titles(logs);
  if (wait == IndexWait::WaitForAll && keeping == Archiving::ArchiveCalls)
    archive_.keep(logs, summary_indexer_);
  resolve_duplicate_ids(logs);
  return logs;
}

std::vector<LoggedCalls> AllSessions::calls_by_log() {
  constexpr int kMostTries = 8;
  Reckoning reckoning = reckon();
  for (int tries = 1; reckoning.was_disturbed && tries < kMostTries; ++tries) reckoning = reckon();
  return std::move(reckoning.calls_by_log);
}

AllSessions::Reckoning AllSessions::reckon() {
  const std::int64_t last_key_before = archive_.last_key();
  // Logs that share an id stay in: their calls have ids of their own.
  std::vector<IndexedLog> logs = summary_indexer_.logs(IndexWait::WaitForAll);
  add_outside_titles(logs);
  auto archiving =
      std::async(std::launch::async, [&] { return archive_.keep_and_recall(logs, summary_indexer_); });
  std::vector<Ledger> ledgers = summary_indexer_.ledgers(logs);
  CallArchive::Recalled recalled = archiving.get();

  Reckoning reckoning{std::move(recalled.calls_by_log), recalled.last_key > last_key_before};
  reckoning.calls_by_log.reserve(reckoning.calls_by_log.size() + logs.size());
  for (std::size_t index = 0; index < logs.size(); ++index) {
    IndexedLog& log = logs[index];
    if (ledgers[index].lines.empty() && !log.source->status_of_log(log.log)) reckoning.was_disturbed = true;
    reckoning.calls_by_log.push_back({std::move(log), std::move(ledgers[index])});
  }
  return reckoning;
}

std::vector<Warning> AllSessions::warnings() {
  std::vector<Warning> warnings;
  for (const std::optional<Warning>& warning :
       {summary_indexer_.warning(), text_.warning(), archive_.warning()}) {
    if (warning) warnings.push_back(*warning);
  }
  return warnings;
}

}  // namespace wi
