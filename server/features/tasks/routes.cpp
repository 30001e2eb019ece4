#include "features/tasks/feature.h"
#include "features/tasks/operations.h"

namespace wi::tasks {
namespace {

/// A request must never be able to run a command, so openapi.json must not declare `onEnd` or `retry` here.
Response post_task(const RouteInput& input) {
  return Response::json(task_json(add_task(input.service, input.parameters)));
}

Response post_end(const RouteInput& input) {
  const EndedTask ended = end_task(input.service, input.id(), input.parameters);
  return Response::json(ended_task_json(ended), ended.failure);
}

Response get_tasks(const RouteInput& input) {
  return Response::json(tasks_json(list_tasks(input.service, input.parameters)));
}

Response get_task(const RouteInput& input) {
  return Response::json(task_details_json(show_task(input.service, input.id())));
}

Response post_start(const RouteInput& input) {
  return Response::json(task_json(start_task(input.service, input.id(), input.parameters)));
}

Response post_note(const RouteInput& input) {
  return Response::json(task_json(note_task(input.service, input.id(), input.parameters)));
}

}  // namespace

/// The router has checked each POST's body against http/openapi.json before its handler runs.
std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/tasks", get_tasks},
      {"POST", "/api/v1/tasks", post_task},
      {"GET", "/api/v1/tasks/{id}", get_task},
      {"POST", "/api/v1/tasks/{id}/start", post_start},
      {"POST", "/api/v1/tasks/{id}/note", post_note},
      {"POST", "/api/v1/tasks/{id}/end", post_end},
  };
}

}  // namespace wi::tasks
