#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/parallel.h"

namespace wi {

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
