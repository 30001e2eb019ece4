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

/// A log, with its session's card.
struct IndexedLog : SessionMetadata {
  std::shared_ptr<const Agent> source;
  std::string id_by_place;
  std::string log;
  FileStatus status;
  std::int64_t key = 0;  ///< In the survey.
  bool is_copy = false;
};

/// Copied folders make several logs claim one id. It goes to the log in its rightful place, else to the
/// latest. Another is marked `is_copy` and known by its place, or dropped if that gives it no name of its
/// own.
template <typename Log>
void resolve_duplicate_ids(std::vector<Log>& logs) {
  std::vector<Log*> by_right;
  by_right.reserve(logs.size());
  for (Log& log : logs) by_right.push_back(&log);
  std::ranges::sort(by_right, std::greater(), [](const Log* log) {
    return std::tuple(log->id == log->id_by_place, log->status.modified_ns, std::string_view(log->log));
  });
  std::unordered_set<std::string_view> taken;
  taken.reserve(logs.size());
  for (Log* log : by_right) {
    log->is_copy = !taken.insert(log->id).second;
    if (log->is_copy) log->id = taken.insert(log->id_by_place).second ? log->id_by_place : "";
  }
  std::erase_if(logs, [](const Log& log) { return log.id.empty(); });
}

/// Calls `read` with each log, on all cores and the last written first. `progress` counts their bytes.
template <typename Log, typename Read>
void read_newest_first(std::vector<Log*> logs, Progress& progress, Read read) {
  std::ranges::sort(logs, std::greater(), [](const Log* log) { return log->status.modified_ns; });
  std::uint64_t bytes = 0;
  for (const Log* log : logs) bytes += log->status.size;

  const Progress::Job job(progress, bytes);
  for_each_in_parallel(logs.size(), [&](std::size_t turn) {
    const std::uint64_t size = logs[turn]->status.size;  // reading may bring the status up to date
    read(*logs[turn]);
    progress.done += size;
  });
}

}  // namespace wi
