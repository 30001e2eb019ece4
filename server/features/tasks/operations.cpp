#include "features/tasks/operations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "app/common_json.h"
#include "app/session_lookup.h"
#include "base/process/platform.h"
#include "base/text/shell_words.h"
#include "base/text/text.h"
#include "features/breakpoints/check.h"

namespace wi::tasks {
namespace {

using breakpoints::TimelineEntry;

TaskView view_of(Store& store, const Task& task) {
  return {task, sessions_of(store, task), breakpoints::delivery_of(store, task.post_id)};
}

std::string command_in(const Parameters& parameters, const std::string& name) {
  std::string line = parameters.note(name);
  try {
    if (!line.empty()) split_shell_words(line);
    return line;
  } catch (const std::invalid_argument& error) {
    throw Error(ErrorKind::BadInput, "bad-parameter",
                fmt::format(R"(The command "{}" cannot be used: {}.)", excerpt(line, 60), error.what()));
  }
}

/// Runs `work`, which returns a task, and attaches to that task the sessions that `parameters` name.
TaskView with_sessions(Service& service, const Parameters& parameters,
                       const std::function<Task(Store&)>& work) {
  std::vector<Warning> warnings;
  std::vector<std::string> sessions = parameters.notes("sessions");
  for (std::string& session : sessions) session = resolve_session_id(service, session, warnings);

  Store store = breakpoints::open_store(service);
  const Task task = work(store);
  for (const std::string& session : sessions) attach_session(store, task, session);
  TaskView view = view_of(store, find_task(store, task.id));
  view.warnings = std::move(warnings);
  return view;
}

}  // namespace

TaskView add_task(Service& service, const Parameters& parameters) {
  const Task task{.id = parameters.note("id"),
                  .title = parameters.required_note("title"),
                  .folder = platform::absolute_path("."),
                  .retry = command_in(parameters, "retry"),
                  .on_end = command_in(parameters, "onEnd")};
  constexpr std::size_t kLongestId = 100;
  if (task.id.size() > kLongestId || printable(task.id) != task.id ||
      task.id.find_first_of(" /") != std::string::npos)
    throw bad_parameter("id", "one short word", task.id);
  return with_sessions(service, parameters, [&](Store& store) { return add_task(store, task); });
}

TaskView start_task(Service& service, const std::string& id, const Parameters& parameters) {
  return with_sessions(service, parameters, [&](Store& store) {
    Task task = find_task(store, id);
    start_task(store, task);
    return task;
  });
}

TaskView note_task(Service& service, const std::string& id, const Parameters& parameters) {
  return with_sessions(service, parameters, [&](Store& store) {
    Task task = find_task(store, id);
    add_timeline_entry(store, task, parameters.flag("alert", false) ? "alert" : "note",
                       parameters.note("actor"), parameters.required_note("text"));
    return task;
  });
}

Json task_json(const TaskView& task) {
  return Json::object({
      {"id", task.id},
      {"title", task.title},
      {"status", task_status_name(task.status)},
      {"reason", text_or_null(task.reason)},
      {"createdAt", task.created_at},
      {"startedAt", time_or_null(task.started_at)},
      {"closedAt", time_or_null(task.closed_at)},
      {"retries", task.retries},
      {"alerts", task.alerts},
      {"sessionIds", Json::array(task.session_ids)},
      {"retry", text_or_null(task.retry)},
      {"onEnd", text_or_null(task.on_end)},
      {"onEndError", text_or_null(task.on_end_error)},
      {"notice", breakpoints::delivery_json(task.delivery)},
      {"warnings", Json::array(task.warnings, warning_json)},
  });
}

std::optional<Error> clean_up_failure(const std::vector<std::string>& failures) {
  if (failures.empty()) return std::nullopt;
  return Error(ErrorKind::Conflict, "clean-up-failed", fmt::to_string(fmt::join(failures, " ")));
}

EndedTask end_task(Service& service, const std::string& id, const Parameters& parameters) {
  const std::vector<std::string_view> names = task_status_names();
  constexpr auto kFirstEnding = static_cast<std::size_t>(TaskStatus::Done);
  const std::size_t status =
      kFirstEnding + parameters.choice("status", {names.begin() + kFirstEnding, names.end()}).value_or(0);

  Store store = breakpoints::open_store(service);
  const Ending ending =
      end_task(store, find_task(store, id), static_cast<TaskStatus>(status), parameters.note("reason"));
  return {view_of(store, ending.task), ending.is_new, clean_up_failure(ending.failures)};
}

Json ended_task_json(const EndedTask& ended) {
  Json body = task_json(ended.task).with({{"alreadyEnded", !ended.is_new}});
  return ended.failure ? std::move(body).with_all_of(error_json(*ended.failure)) : std::move(body);
}

std::vector<TaskView> list_tasks(Service& service, const Parameters& parameters) {
  const std::optional<std::size_t> status = parameters.choice("status", task_status_names());
  Store store = breakpoints::open_store(service);
  std::vector<TaskView> views;
  for (const Task& task :
       tasks_in(store, status ? std::optional(static_cast<TaskStatus>(*status)) : std::nullopt))
    views.push_back(view_of(store, task));
  return views;
}

Json tasks_json(const std::vector<TaskView>& tasks) {
  return Json::object({{"tasks", Json::array(tasks, task_json)}, {"total", tasks.size()}});
}

TaskDetails show_task(Service& service, const std::string& id) {
  Store store = breakpoints::open_store(service);
  const Task task = find_task(store, id);
  TaskDetails details{view_of(store, task), timeline_of_task(store, task)};
  for (const std::string& session_id : details.task.session_ids) {
    try {
      const SessionFamily family =
          service.history()->family(session_id, {.tool_uses = true, .subagent_tool_uses = true});
      std::ranges::move(breakpoints::timeline_of(family.session), std::back_inserter(details.timeline));
      for (const Session& subagent : family.subagents)
        std::ranges::move(breakpoints::timeline_of(subagent), std::back_inserter(details.timeline));
    } catch (const Error& error) {
      details.task.warnings.push_back({error.code(), error.what()});
    }
  }
  std::ranges::stable_sort(details.timeline, {}, &TimelineEntry::time);
  return details;
}

Json task_details_json(const TaskDetails& details) {
  const auto entry_json = [](const TimelineEntry& entry) {
    return Json::object({{"time", entry.time},
                         {"kind", entry.kind},
                         {"actor", text_or_null(entry.actor)},
                         {"text", entry.text}});
  };
  return task_json(details.task).with({{"timeline", Json::array(details.timeline, entry_json)}});
}

Sweep sweep_tasks(Service& service, const Parameters& parameters) {
  const std::size_t seconds = parameters.count(
      "olderThan", static_cast<std::size_t>(service.config()->settings.breakpoints.task_pending_seconds));
  if (!status_of(StateDatabase::file_in(service.state_folder()))) return {};
  Store store = breakpoints::open_store(service);
  return sweep_tasks(store, static_cast<std::int64_t>(std::min<std::size_t>(seconds, INT32_MAX)));
}

Json sweep_json(const Sweep& sweep) {
  Json body = Json::object({{"retried", Json::array(sweep.retried, &Task::id)},
                            {"stalled", Json::array(sweep.stalled, &Task::id)},
                            {"failures", Json::array(sweep.failures)}});
  const std::optional<Error> failure = clean_up_failure(sweep.failures);
  return failure ? std::move(body).with_all_of(error_json(*failure)) : std::move(body);
}

}  // namespace wi::tasks
