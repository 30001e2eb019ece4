#include "cli/sweeper.h"

#include <algorithm>

#include "base/log.h"
#include "breakpoints/task_ending.h"

namespace wi::cli {
namespace {

/// The user's own tasks, even while the sample is served: a pipeline may have no agent's history.
void sweep_once(const Settings& settings) {
  if (!status_of(StateDatabase::file_in(settings.state_dir))) return;
  breakpoints::Store store(settings.state_dir, settings.breakpoints);
  const breakpoints::Sweep sweep = breakpoints::sweep_tasks(store, settings.breakpoints.task_pending_seconds);
  for (const std::string& failure : sweep.failures) log::warning(failure);
}

}  // namespace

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
      sweep_once(service_.config()->settings);
    } catch (const std::exception&) {
      continue;  // every command and route that needs state.db says what is wrong with it
    }
  }
}

}  // namespace wi::cli
