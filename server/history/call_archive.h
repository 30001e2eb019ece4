#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "history/surveyor.h"
#include "session/accounts.h"

namespace wi {

class Database;

/// state.db: a copy of each log's calls, for when the agent has deleted the log. Unlike the index it cannot
/// be rebuilt, so it is never emptied: trouble with it is a warning, and leaves it as it is. Safe to share
/// between threads and processes.
class CallArchive {
 public:
  /// With no folder it keeps nothing.
  CallArchive(Agents agents, const std::optional<Path>& state_folder);

  /// Copies the calls of those logs that have changed.
  void keep(std::span<const Shelved> logs, Surveyor& surveyor);
  /// The sessions that were kept, and are not among `logs` or can no longer be read.
  std::vector<Account> gone(std::span<const Shelved> logs);

  std::optional<Warning> warning();

 private:
  void use(const std::function<void(Database&)>& work);

  Agents agents_;
  std::optional<Path> file_;
  std::mutex mutex_;
  std::optional<Warning> warning_;
};

}  // namespace wi
