#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace wi {

/// Calls `work` with each index below `count`, the lowest first, on all cores. Throws what `work` threw
/// first.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// How far a long job is. For any thread.
struct Progress {
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> total = 0;  ///< 0 while there is no job.

  /// Shows a job for as long as it lives.
  class Job {
   public:
    Job(Progress& progress, std::uint64_t size) : progress_(progress) {
      progress.done = 0;
      progress.total = size;
    }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { progress_.total = 0; }

   private:
    Progress& progress_;
  };
};

}  // namespace wi
