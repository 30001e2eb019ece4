#pragma once

#include <span>
#include <string>
#include <vector>

#include "features/storage/inventory.h"
#include "features/storage/report.h"

/// Most forks copy the conversation that came before them. Some only refer to their parent's log, and cannot
/// be opened without it. These functions find the forks of that second kind.
namespace wi::storage {

struct DependentLog {
  Path log;
  std::string session_id;
  std::string base_segment;
};

/// Reads the first line of each of the agent's logs, and returns the logs that continue another one.
std::vector<DependentLog> find_dependent_logs(const Inventory& inventory);

/// Returns those of `logs` that need one of the logs of `files`, and are not among them.
std::vector<DependentLog> dependents_of(const SessionFiles& files, std::span<const DependentLog> logs);

/// Returns the problem `fork-needs-log`, for a session that may not be deleted while `fork` stays.
OperationReport::Problem needed_by_fork_problem(const std::string& id, const DependentLog& fork);

/// Warns of each log of `sessions` that needs a log which is not among `available`. `consequence` ends each
/// message.
void warn_of_missing_bases(std::span<const SessionFiles> sessions, std::span<const SessionFiles> available,
                           std::string_view consequence, OperationReport& report);

}  // namespace wi::storage
