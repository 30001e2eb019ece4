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

/// Calls `work` with each index below `count`, the lowest first, on all cores. If any call throws, one of the
/// exceptions is rethrown.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// The progress of a long job. Any thread may use it.
struct Progress {
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> total = 0;  ///< It is 0 while there is no job.

  /// Marks a job as running until the object is destroyed.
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

/// Lets one thread sleep until another notifies it. A notification that comes early is kept for the next
/// wait.
class Wakeup {
 public:
  void notify() {
    const std::scoped_lock lock(mutex_);
    is_notified_ = true;
    condition_.notify_all();
  }

  /// Returns true if a notification came within `timeout`.
  bool wait_for(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    condition_.wait_for(lock, timeout, [this] { return is_notified_; });
    return std::exchange(is_notified_, false);
  }

 private:
  std::mutex mutex_;
  std::condition_variable condition_;
  bool is_notified_ = false;
};

/// Returns this thread's own instance of `T`. It replaces `thread_local`, whose memory MinGW frees before it
/// runs the destructor.
template <typename T>
T& per_thread() {
  static const pthread_key_t key = [] {
    pthread_key_t new_key{};
    pthread_key_create(&new_key, [](void* instance) { delete static_cast<T*>(instance); });
    return new_key;
  }();
  auto* instance = static_cast<T*>(pthread_getspecific(key));
  if (instance == nullptr) {
    instance = new T;
    pthread_setspecific(key, instance);
  }
  return *instance;
}

}  // namespace wi
