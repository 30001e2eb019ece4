#pragma once

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>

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

/// Lets one thread sleep until another has news. News that comes early is kept for the next wait.
class Wakeup {
 public:
  void notify() {
    const std::scoped_lock lock(mutex_);
    has_news_ = true;
    condition_.notify_all();
  }

  /// Whether there was news within `timeout`.
  bool wait_for(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    condition_.wait_for(lock, timeout, [this] { return has_news_; });
    return std::exchange(has_news_, false);
  }

 private:
  std::mutex mutex_;
  std::condition_variable condition_;
  bool has_news_ = false;
};

/// This thread's own `T`, one for each type. In place of `thread_local`, whose memory MinGW frees before it
/// runs the destructor.
template <typename T>
T& per_thread() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void* own) { delete static_cast<T*>(own); });
    return made;
  }();
  auto* own = static_cast<T*>(pthread_getspecific(key));
  if (own == nullptr) {
    own = new T;
    pthread_setspecific(key, own);
  }
  return *own;
}

}  // namespace wi
