#include "base/process/threads.h"

#include <algorithm>
#include <future>
#include <vector>

#include "base/process/platform.h"

namespace wi {

void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto run_worker = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> workers;
  for (std::size_t cores = 1; cores < std::min(platform::core_count(), count); ++cores) {
    workers.push_back(std::async(std::launch::async, run_worker));
  }
  run_worker();
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace wi
