#pragma once

#include <string>
#include <vector>

#include "features/breakpoints/operations.h"
#include "features/tasks/tasks.h"

/// Those that take `id` throw `task-not-found`.
namespace wi::tasks {

struct TaskView : Task {
  std::vector<std::string> session_ids;
  std::optional<breakpoints::Delivery> delivery;
  std::vector<Warning> warnings;
};

/// Takes `title`, `id` and `sessions`; and `onEnd` and `retry`, which no route may let through.
TaskView add_task(Service& service, const Parameters& parameters);
/// Takes `sessions`.
TaskView start_task(Service& service, const std::string& id, const Parameters& parameters);
/// Takes `text`, `actor`, `alert` and `sessions`.
TaskView note_task(Service& service, const std::string& id, const Parameters& parameters);
Json task_json(const TaskView& task);

/// Empty if no step has failed.
std::optional<Error> clean_up_failure(const std::vector<std::string>& failures);

struct EndedTask {
  TaskView task;
  bool is_new = false;
  std::optional<Error> failure;
};

/// Takes `status` and `reason`.
EndedTask end_task(Service& service, const std::string& id, const Parameters& parameters);
/// With `error` too, if a step failed.
Json ended_task_json(const EndedTask& ended);

/// Takes `status`.
std::vector<TaskView> list_tasks(Service& service, const Parameters& parameters);
Json tasks_json(const std::vector<TaskView>& tasks);

struct TaskDetails {
  TaskView task;
  std::vector<breakpoints::TimelineEntry> timeline;  ///< Its own lines and its sessions' tool calls, by time.
};

TaskDetails show_task(Service& service, const std::string& id);
Json task_details_json(const TaskDetails& details);

/// Takes `olderThan`, in seconds.
Sweep sweep_tasks(Service& service, const Parameters& parameters);
Json sweep_json(const Sweep& sweep);

}  // namespace wi::tasks
