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

/// The names follow the order of `TaskStatus`. They are stored in state.db, so they must not change.
std::vector<std::string_view> task_status_names();
std::string task_status_name(TaskStatus status);

/// One piece of a pipeline's work. Each of its times is 0 until that event has happened.
struct Task {
  std::int64_t key = 0;
  std::string id;
  std::string title;
  TaskStatus status = TaskStatus::Pending;
  std::string reason;
  Time created_at = 0;
  Time started_at = 0;
  Time closed_at = 0;
  Time waiting_since = 0;  ///< This is when it was added or last retried.
  std::int64_t retries = 0;
  std::int64_t alerts = 0;
  std::string folder;  ///< The commands `retry` and `on_end` run in this folder.
  std::string retry;
  std::string on_end;
  bool has_on_end_run = false;  ///< It is true only once the command has succeeded.
  std::string on_end_error;
  std::int64_t post_id = 0;  ///< This is the webhook post about its ending, or 0.

  bool is_closed() const { return status > TaskStatus::Running; }
  /// Names the lock that a process keeps while it ends the task.
  std::string lock_name() const { return "task-" + std::to_string(key); }
};

/// Stores a new task from the id, title, folder and commands of `task`. An empty id is replaced by the next
/// free one, such as "T-001". Throws `task-exists`.
Task add_task(Store& store, Task task);
/// Finds a task by its id in any letter case, or by a title that no other task has. Throws `task-not-found`.
Task find_task(Store& store, const std::string& typed);
/// Returns the tasks from oldest to newest.
std::vector<Task> tasks_in(Store& store, std::optional<TaskStatus> status);

/// Starting a running task again is harmless. Throws `task-closed`.
void start_task(Store& store, const Task& task);
void attach_session(Store& store, const Task& task, const std::string& session_id);
std::vector<std::string> sessions_of(Store& store, const Task& task);

/// An entry of the kind "alert" also raises the count of alerts, unless the task has ended.
void add_timeline_entry(Store& store, const Task& task, const std::string& kind, const std::string& actor,
                        const std::string& text);
std::vector<breakpoints::TimelineEntry> timeline_of_task(Store& store, const Task& task);

/// Erases all that was typed about an ended task, which may quote its sessions: its title, reason, notes and
/// commands, and the hits at its gates. Its id, times and sessions stay. Call it within a transaction.
void erase_task_text(Store& store, const Task& task);

struct Ending {
  Task task;
  bool is_new = false;  ///< It is false if the task had already ended, or another process is ending it.
  std::vector<std::string> failures;
};

/// Every ending goes through this clean-up. It runs the on-end command, records the ending, clears the
/// alerts, adds the last timeline entry and posts to the webhook. The first ending is final, and a second
/// call repeats only a step that failed.
Ending end_task(Store& store, const Task& task, TaskStatus status, const std::string& reason);

struct Sweep {
  std::vector<Task> retried;
  std::vector<Task> stalled;
  std::vector<std::string> failures;
};

/// Finds the tasks that have been pending for `seconds`. It runs the retry command of each that has tries
/// left, and ends the others as stalled. Several processes may sweep at once.
Sweep sweep_tasks(Store& store, std::int64_t seconds);

}  // namespace wi::tasks
