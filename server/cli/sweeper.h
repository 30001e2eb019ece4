#pragma once

#include <thread>

#include "api/service.h"
#include "base/wakeup.h"

namespace wi::cli {

/// Does `task sweep` now and then for as long as it lives, on a thread of its own.
class Sweeper {
 public:
  explicit Sweeper(api::Service& service) : service_(service), thread_([this] { sweep_until_done(); }) {}
  Sweeper(const Sweeper&) = delete;
  Sweeper& operator=(const Sweeper&) = delete;
  /// Waits for a task's command that is running.
  ~Sweeper();

 private:
  void sweep_until_done();

  api::Service& service_;
  Wakeup done_;
  std::thread thread_;
};

}  // namespace wi::cli
