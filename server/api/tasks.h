#pragma once

#include <string>
#include <vector>

#include "api/breakpoints.h"
#include "breakpoints/task_ending.h"

/// Those that take `id` throw `task-not-found`.
namespace wi::api {

struct TaskView : breakpoints::Task {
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

struct TaskStory {
  TaskView task;
  std::vector<breakpoints::Moment> timeline;  ///< Its own lines and its sessions' tool calls, by time.
};

TaskStory show_task(Service& service, const std::string& id);
Json task_story_json(const TaskStory& story);
/// A session's tool calls. It must have been read with them.
std::vector<breakpoints::Moment> moments_of(const Session& session);

/// Takes `olderThan`, in seconds.
breakpoints::Sweep sweep_tasks(Service& service, const Parameters& parameters);
Json sweep_json(const breakpoints::Sweep& sweep);

}  // namespace wi::api
