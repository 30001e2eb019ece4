#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/breakpoints/call.h"
#include "features/breakpoints/store.h"

namespace wi::tasks {

/// Tasks are kept beside the rules and hits, since ending a task also stops its paused gates.
using breakpoints::Store;

enum class TaskStatus : std::uint8_t { Pending, Running, Done, Stopped, Stalled };

/// In the order of `TaskStatus`. state.db holds these.
std::vector<std::string_view> task_status_names();
std::string task_status_name(TaskStatus status);

/// Times are 0 until they come.
struct Task {
  std::int64_t key = 0;
  std::string id;
  std::string title;
  TaskStatus status = TaskStatus::Pending;
  std::string reason;
  Time created_at = 0;
  Time started_at = 0;
  Time closed_at = 0;
  Time waiting_since = 0;  ///< Since it was added, or last retried.
  std::int64_t retries = 0;
  std::int64_t alerts = 0;
  std::string folder;  ///< Where its commands run.
  std::string retry;
  std::string on_end;
  bool has_on_end_run = false;  ///< And succeeded.
  std::string on_end_error;
  std::int64_t notice = 0;  ///< Of its ending.

  bool is_closed() const { return status > TaskStatus::Running; }
  /// What a process holds while it ends the task.
  std::string hold_name() const { return "task-" + std::to_string(key); }
};

/// From its title, folder and commands. With no id, it gets the next of "T-001". Throws `task-exists`.
Task add_task(Store& store, Task task);
/// By its id in any letter case, or by a title that no other has. Throws `task-not-found`.
Task find_task(Store& store, const std::string& typed);
/// The oldest first.
std::vector<Task> tasks_in(Store& store, std::optional<TaskStatus> status);

/// Doing it again is harmless. Throws `task-closed`.
void start_task(Store& store, const Task& task);
void attach_session(Store& store, const Task& task, const std::string& session_id);
std::vector<std::string> sessions_of(Store& store, const Task& task);

/// An alert is counted too.
void add_line(Store& store, const Task& task, const std::string& kind, const std::string& actor,
              const std::string& text);
std::vector<breakpoints::TimelineEntry> lines_of_task(Store& store, const Task& task);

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

}  // namespace wi::tasks
