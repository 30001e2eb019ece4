#include "history/library.h"

#include <future>
#include <utility>

namespace wi {
namespace {

void add_outside_titles(std::vector<Shelved>& logs) {
  for (Shelved& log : logs) {
    std::optional<std::string> title = log.source->title_of(log.id);
    if (!title) continue;
    log.title = std::move(*title);
    log.is_titled = true;
  }
}

}  // namespace

std::vector<Shelved> Library::sessions(Patience patience, Keeping keeping) {
  std::vector<Shelved> logs = surveyor_.logs(patience);
  add_outside_titles(logs);
  if (patience == Patience::WaitForAll && keeping == Keeping::KeepCalls) archive_.keep(logs, surveyor_);
  settle_ids(logs);
  return logs;
}

std::vector<Account> Library::accounts() {
  constexpr int kMostTries = 8;
  Reckoning reckoning = reckon();
  for (int tries = 1; reckoning.was_disturbed && tries < kMostTries; ++tries) reckoning = reckon();
  return std::move(reckoning.accounts);
}

Library::Reckoning Library::reckon() {
  const std::int64_t last_key_before = archive_.last_key();
  // Logs that share an id stay in: their calls have ids of their own.
  std::vector<Shelved> logs = surveyor_.logs(Patience::WaitForAll);
  add_outside_titles(logs);
  auto archiving = std::async(std::launch::async, [&] { return archive_.keep_and_recall(logs, surveyor_); });
  std::vector<Ledger> ledgers = surveyor_.ledgers(logs);
  CallArchive::Recalled recalled = archiving.get();

  Reckoning reckoning{std::move(recalled.accounts), recalled.last_key > last_key_before};
  reckoning.accounts.reserve(reckoning.accounts.size() + logs.size());
  for (std::size_t index = 0; index < logs.size(); ++index) {
    Shelved& log = logs[index];
    if (ledgers[index].lines.empty() && !log.source->status_of_log(log.log)) reckoning.was_disturbed = true;
    reckoning.accounts.push_back({std::move(log), std::move(ledgers[index])});
  }
  return reckoning;
}

std::vector<Warning> Library::warnings() {
  std::vector<Warning> warnings;
  for (const std::optional<Warning>& warning : {surveyor_.warning(), text_.warning(), archive_.warning()}) {
    if (warning) warnings.push_back(*warning);
  }
  return warnings;
}

}  // namespace wi
