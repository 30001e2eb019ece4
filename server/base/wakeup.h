#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace wi {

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

}  // namespace wi
