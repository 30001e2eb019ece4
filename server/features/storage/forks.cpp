#include "features/storage/forks.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

namespace wi::storage {
namespace {

std::set<std::string> segments_of(const SessionFiles& files) {
  std::set<std::string> segments;
  for (const Path& log : files.keys().logs)
    segments.insert(files.agent_storage->storage_layout().segment_id_of(log));
  segments.erase("");
  return segments;
}

}  // namespace

std::vector<DependentLog> find_dependent_logs(const Inventory& inventory) {
  // Only the agent's own search finds logs behind links, and only the inventory has every segment.
  std::map<std::string, std::string> ids_by_log;
  for (const StoredItem& item : inventory.items) {
    if (item.is_log()) ids_by_log.emplace(item.full_path(), item.owner);
  }
  for (const FoundLog& found : inventory.agent_storage->agent()->find_logs().logs)
    ids_by_log.emplace(found.path, found.id);

  std::vector<DependentLog> logs;
  logs.reserve(ids_by_log.size());
  for (const auto& [log, id] : ids_by_log) logs.push_back({log, id});
  for_each_in_parallel(logs.size(), [&](std::size_t index) {
    logs[index].base_segment =
        inventory.agent_storage->storage_layout().base_segment_of(logs[index].log).value_or("");
  });
  std::erase_if(logs, [](const DependentLog& log) { return log.base_segment.empty(); });
  return logs;
}

std::vector<DependentLog> dependents_of(const SessionFiles& files, std::span<const DependentLog> logs) {
  const std::set<std::string> segments = segments_of(files);
  const std::vector<Path> own_logs = files.keys().logs;
  std::vector<DependentLog> dependents;
  std::ranges::copy_if(logs, std::back_inserter(dependents), [&](const DependentLog& each) {
    return segments.contains(each.base_segment) && std::ranges::count(own_logs, each.log) == 0;
  });
  return dependents;
}

OperationReport::Problem needed_by_fork_problem(const std::string& id, const DependentLog& fork) {
  return {id, "fork-needs-log",
          fmt::format(
              "its fork {} holds no copy of the conversation, and cannot be opened without it; delete both "
              "or neither",
              fork.session_id)};
}

void warn_of_missing_bases(std::span<const SessionFiles> sessions, std::span<const SessionFiles> available,
                           std::string_view consequence, OperationReport& report) {
  std::set<std::string> segments;
  for (const SessionFiles& files : available) segments.merge(segments_of(files));
  for (const SessionFiles& files : sessions) {
    for (const Path& log : files.keys().logs) {
      const std::optional<std::string> base = files.agent_storage->storage_layout().base_segment_of(log);
      if (!base || segments.contains(*base)) continue;
      report.warnings.push_back(
          {"fork-needs-log",
           fmt::format("{} continues {}, and holds no copy of the conversation before that. {}", files.id,
                       *base, consequence)});
      break;
    }
  }
}

}  // namespace wi::storage
