#pragma once

#include <string>
#include <vector>

#include "breakpoints/tasks.h"

namespace wi::breakpoints {

struct Ending {
  Task task;
  bool is_new = false;  ///< If not, it had ended before, or another process is ending it now.
  std::vector<std::string> failures;
};

/// The one clean-up: runs its command, records the ending, clears its alerts, adds the last line and
/// notifies. The first ending stands. Doing it again repeats only a step that failed.
Ending end_task(Store& store, const Task& task, TaskStatus status, const std::string& reason);

struct Sweep {
  std::vector<Task> retried;
  std::vector<Task> stalled;
  std::vector<std::string> failures;
};

/// Of the tasks that have been pending for `seconds`, runs the retry command of those that have tries left,
/// and ends the others as stalled. Several may sweep at once.
Sweep sweep_tasks(Store& store, std::int64_t seconds);

}  // namespace wi::breakpoints
