#include "cli/sweeper.h"

#include <algorithm>

#include "api/tasks.h"
#include "base/log.h"

namespace wi::cli {

Sweeper::~Sweeper() {
  done_.notify();
  thread_.join();
}

void Sweeper::sweep_until_done() {
  constexpr int kLongestRestSeconds = 10;
  const auto rest = [&] {
    return std::chrono::seconds(
        std::min(kLongestRestSeconds, service_.config()->settings.breakpoints.task_pending_seconds));
  };
  while (!done_.wait_for(rest())) {
    try {
      for (const std::string& failure : api::sweep_tasks(service_, {}).failures) log::warning(failure);
    } catch (const std::exception&) {
      continue;  // every command and route that needs state.db says what is wrong with it
    }
  }
}

}  // namespace wi::cli
