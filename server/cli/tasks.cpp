#include "api/tasks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/wording.h"
#include "base/calendar.h"
#include "base/text.h"
#include "cli/query_commands.h"
#include "cli/report_rows.h"
#include "cli/table.h"

namespace wi::cli {
namespace {

std::string task_named(const Invocation& invocation) {
  return invocation.parameters.text("task").value_or("");
}

std::string standing_of(const breakpoints::Task& task) {
  return breakpoints::task_status_name(task.status) + (task.reason.empty() ? "" : ": " + task.reason);
}

std::string tell_task(const api::TaskView& task, const Invocation& invocation, const std::string& text) {
  if (invocation.format == Format::Json) return api::task_json(task).text() + '\n';
  log_warnings(task.warnings);
  return text;
}

/// Only the id, for a script to keep.
std::string add_task(Invocation& invocation) {
  const api::TaskView task = api::add_task(invocation.service, invocation.parameters);
  return tell_task(task, invocation, task.id + '\n');
}

std::string start_task(Invocation& invocation) {
  const api::TaskView task =
      api::start_task(invocation.service, task_named(invocation), invocation.parameters);
  return tell_task(task, invocation, task.id + " is running.\n");
}

std::string note_task(Invocation& invocation) {
  return tell_task(api::note_task(invocation.service, task_named(invocation), invocation.parameters),
                   invocation, "");
}

std::string end_task(Invocation& invocation) {
  const api::EndedTask ended =
      api::end_task(invocation.service, task_named(invocation), invocation.parameters);
  invocation.failure = ended.failure;
  if (invocation.format == Format::Json) return api::ended_task_json(ended).text() + '\n';
  if (!ended.task.is_closed()) return ended.task.id + " is being ended by another process.\n";
  return printable(fmt::format("{} {} ended as {}", ended.task.id, ended.is_new ? "has" : "had already",
                               standing_of(ended.task))) +
         '\n';
}

std::string list_tasks(Invocation& invocation) {
  const std::vector<api::TaskView> tasks = api::list_tasks(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::tasks_json(tasks).text() + '\n';
  if (tasks.empty()) return "No tasks.\n";

  Table table(
      {{"Id"}, {"Status", Table::Fit::Shrink}, {"Title", Table::Fit::Shrink}, {"Added"}, {"Closed"}, {""}});
  for (const api::TaskView& task : tasks) {
    const bool has_failed = !task.on_end_error.empty() || (task.delivery && task.delivery->state == "failed");
    const std::string alerts = task.alerts > 0 ? api::counted(task.alerts, "alert") : "";
    table.add({{task.id},
               {standing_of(task)},
               {task.title},
               {local_time(task.created_at)},
               {time_or_dash(task.closed_at)},
               {has_failed ? "a step of its ending failed" : alerts, Tone::Caution}});
  }
  return table.text(Terminal::for_table());
}

std::string show_task(Invocation& invocation) {
  const api::TaskStory story = api::show_task(invocation.service, task_named(invocation));
  if (invocation.format == Format::Json) return api::task_story_json(story).text() + '\n';

  const api::TaskView& task = story.task;
  log_warnings(task.warnings);
  const auto if_any = [](std::string_view label, const std::string& value) {
    return value.empty() ? "" : fact(label, value);
  };
  Table table({{"Time"}, {"What"}, {"Who"}, {"", Table::Fit::Shrink}});
  for (const auto& [time, kind, actor, text] : story.timeline)
    table.add({{local_time_to_second(time), Tone::Faint}, {kind}, {actor}, {on_one_line(text)}});
  return fact("Task", task.id) + fact("Title", task.title) + fact("Status", standing_of(task)) +
         fact("Closed", time_or_dash(task.closed_at)) + fact("Alerts", std::to_string(task.alerts)) +
         if_any("Sessions", fmt::to_string(fmt::join(task.session_ids, ", "))) + if_any("Retry", task.retry) +
         if_any("On end", task.on_end) + if_any("  failed", task.on_end_error) +
         if_any("Notice", task.delivery ? task.delivery->state : "") +
         if_any("  failed", task.delivery ? task.delivery->error : "") + '\n' +
         table.text(Terminal::for_table());
}

std::string sweep_tasks(Invocation& invocation) {
  const breakpoints::Sweep sweep = api::sweep_tasks(invocation.service, invocation.parameters);
  invocation.failure = api::clean_up_failure(sweep.failures);
  if (invocation.format == Format::Json) return api::sweep_json(sweep).text() + '\n';
  std::string text;
  for (const breakpoints::Task& task : sweep.retried)
    text += fmt::format("{} was still pending, and is retried (try {}).\n", task.id, task.retries);
  for (const breakpoints::Task& task : sweep.stalled)
    text += fmt::format("{} never started, and has ended as stalled.\n", task.id);
  return text.empty() ? "No task has been pending too long.\n" : text;
}

constexpr Option kTaskArgument{"task", "task", "ID", "Its id", Need::Required};
constexpr Option kTaskSessionOption{"--session", "sessions", "ID...",
                                    "A session that works on it; repeat for each"};

}  // namespace

std::vector<QueryCommand> task_commands() {
  return {
      {"task",
       "add",
       "Add a pending task, and print its id",
       R"("Review the plan" --on-end "./supervisor off")",
       {{"title", "title", "TITLE", "In a few words", Need::Required},
        {"--id", "id", "ID", "By default the next of T-001"},
        {"--on-end", "onEnd", "COMMAND", "Run once, however it ends"},
        {"--retry", "retry", "COMMAND", "Run if it stays pending too long"},
        kTaskSessionOption},
       add_task},
      {"task",
       "start",
       "Mark a task as running",
       "T-004 --session latest",
       {kTaskArgument, kTaskSessionOption},
       start_task},
      {"task",
       "note",
       "Add a line to a task's timeline",
       R"(T-004 "Plan written" --actor planner)",
       {kTaskArgument,
        {"text", "text", "TEXT", "What happened", Need::Required},
        {"--actor", "actor", "NAME", "Who says so"},
        {"--alert", "alert", nullptr, "Count it as an alert"},
        kTaskSessionOption},
       note_task},
      {"task",
       "end",
       "End a task and clean up after it; again, to retry a step that failed",
       "T-004 --status stopped --reason breakpoint",
       {kTaskArgument,
        {"--status", "status", "STATUS", "done (the default), stopped or stalled"},
        {"--reason", "reason", "TEXT", "Why"}},
       end_task},
      {"task",
       "list",
       "List the tasks",
       "--status pending",
       {{"--status", "status", "STATUS", "Only pending, running, done, stopped or stalled"}},
       list_tasks},
      {"task", "show", "Print a task and its timeline", "T-004", {kTaskArgument}, show_task},
      {"task",
       "sweep",
       "Retry the tasks that have been pending too long, or end them as stalled",
       "--older-than 60",
       {{"--older-than", "olderThan", "N", "Seconds; by default the setting taskPendingSeconds"}},
       sweep_tasks},
  };
}

}  // namespace wi::cli
