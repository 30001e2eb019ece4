#pragma once

#include <string>
#include <vector>

#include "features/breakpoints/operations.h"
#include "features/tasks/tasks.h"

/// The routes and the commands share these operations, and the JSON of their results. An operation that takes
/// an `id` throws `task-not-found` if no task has it.
namespace wi::tasks {

struct TaskView : Task {
  std::vector<std::string> session_ids;
  std::optional<breakpoints::Delivery> delivery;
  std::vector<Warning> warnings;
};

/// Takes the parameters `title`, `id`, `sessions`, `onEnd` and `retry`. The last two are commands, so no
/// route may let them through.
TaskView add_task(Service& service, const Parameters& parameters);
/// Takes the parameter `sessions`.
TaskView start_task(Service& service, const std::string& id, const Parameters& parameters);
/// Takes the parameters `text`, `actor`, `alert` and `sessions`.
TaskView note_task(Service& service, const std::string& id, const Parameters& parameters);
Json task_json(const TaskView& task);

/// Joins the failures into one error. Returns nothing if there are none.
std::optional<Error> clean_up_failure(const std::vector<std::string>& failures);

struct EndedTask {
  TaskView task;
  bool is_new = false;
  std::optional<Error> failure;
};

/// Takes the parameters `status` and `reason`.
EndedTask end_task(Service& service, const std::string& id, const Parameters& parameters);
/// The JSON also has `error` if a step of the clean-up failed.
Json ended_task_json(const EndedTask& ended);

/// Takes the parameter `status`.
std::vector<TaskView> list_tasks(Service& service, const Parameters& parameters);
Json tasks_json(const std::vector<TaskView>& tasks);

struct TaskDetails {
  TaskView task;
  /// The timeline has the task's own entries and its sessions' tool calls, in order of time.
  std::vector<breakpoints::TimelineEntry> timeline;
};

TaskDetails show_task(Service& service, const std::string& id);
Json task_details_json(const TaskDetails& details);

/// Takes the parameter `olderThan`, in seconds.
Sweep sweep_tasks(Service& service, const Parameters& parameters);
Json sweep_json(const Sweep& sweep);

}  // namespace wi::tasks
