#pragma once

#include <functional>
#include <memory>

#include "base/fs/file.h"

namespace wi {

/// Receives the system's notifications (changed folders, signals, a closed pipe) on a thread of its own.
///
/// Any other thread may call the methods. Callbacks run on the loop's thread and must be brief.
class EventLoop {
 public:
  using Callback = std::function<void()>;
  /// Once the last copy of a subscription is gone, its callback is never called again. It must not outlive
  /// the loop.
  using Subscription = std::shared_ptr<void>;

  EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  /// Calls back when an entry of `folder` is added, removed or written. Returns null if the system refuses,
  /// as it does for a missing folder or past its limit on watches. Treat a callback as a hint, and poll
  /// slowly as well.
  Subscription watch_folder(const Path& folder, Callback changed);

  Subscription on_signal(int signal, Callback received);

  /// Calls back when the pipe on stdin closes, which happens however the parent dies. Returns null if stdin
  /// is not a pipe.
  Subscription on_stdin_closed(Callback closed);

 private:
  struct Source;
  class Thread;
  std::unique_ptr<Thread> thread_;
};

}  // namespace wi
