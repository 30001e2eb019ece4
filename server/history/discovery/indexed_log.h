#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "agents/agent.h"
#include "base/process/threads.h"
#include "session/about.h"

namespace wi {

/// Describes one log file, together with its session's metadata.
struct IndexedLog : SessionMetadata {
  /// This is the agent whose log it is.
  std::shared_ptr<const Agent> source;
  /// This is the id that the log's path implies. A copied log names another in its content.
  std::string id_from_path;
  std::string log;
  FileStatus status;
  /// This is the key of the log's row in the `SummaryStore`, or 0 if it has none yet.
  std::int64_t key = 0;
  bool is_copy = false;
};

/// Makes the ids unique, since copying a folder makes several logs claim one id. The id goes to the log whose
/// path implies it, or else to the newest. Each other log is marked `is_copy` and takes the id that its path
/// implies, or is dropped if that one is taken too.
template <typename Log>
void resolve_duplicate_ids(std::vector<Log>& logs) {
  std::vector<Log*> by_priority;
  by_priority.reserve(logs.size());
  for (Log& log : logs) by_priority.push_back(&log);
  std::ranges::sort(by_priority, std::greater(), [](const Log* log) {
    return std::tuple(log->id == log->id_from_path, log->status.modified_ns, std::string_view(log->log));
  });
  std::unordered_set<std::string_view> taken;
  taken.reserve(logs.size());
  for (Log* log : by_priority) {
    log->is_copy = !taken.insert(log->id).second;
    if (log->is_copy) log->id = taken.insert(log->id_from_path).second ? log->id_from_path : "";
  }
  std::erase_if(logs, [](const Log& log) { return log.id.empty(); });
}

/// Calls `read` with each log, on all cores, starting with the newest. `progress` counts their bytes.
template <typename Log, typename Read>
void read_newest_first(std::vector<Log*> logs, Progress& progress, Read read) {
  std::ranges::sort(logs, std::greater(), [](const Log* log) { return log->status.modified_ns; });
  std::uint64_t bytes = 0;
  for (const Log* log : logs) bytes += log->status.size;

  const Progress::Job job(progress, bytes);
  for_each_in_parallel(logs.size(), [&](std::size_t index) {
    // The size is taken first, since `read` may update the log's status.
    const std::uint64_t size = logs[index]->status.size;
    read(*logs[index]);
    progress.done += size;
  });
}

}  // namespace wi
