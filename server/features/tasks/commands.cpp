#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/formatting.h"
#include "base/calendar.h"
#include "base/log.h"
#include "base/text/text.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "features/tasks/feature.h"
#include "features/tasks/gate.h"
#include "features/tasks/operations.h"

namespace wi::tasks {
namespace {

std::string task_argument(const Invocation& invocation) {
  return invocation.parameters.text("task").value_or("");
}

std::string status_text(const Task& task) {
  return task_status_name(task.status) + (task.reason.empty() ? "" : ": " + task.reason);
}

std::string task_output(const TaskView& task, const Invocation& invocation, const std::string& text) {
  if (invocation.wants_json()) return task_json(task).text() + '\n';
  log_warnings(task.warnings);
  return text;
}

/// Prints only the id, so that a script can capture it.
std::string run_add_task(Invocation& invocation) {
  const TaskView task = add_task(invocation.service, invocation.parameters);
  return task_output(task, invocation, task.id + '\n');
}

std::string run_start_task(Invocation& invocation) {
  const TaskView task = start_task(invocation.service, task_argument(invocation), invocation.parameters);
  return task_output(task, invocation, task.id + " is running.\n");
}

std::string run_note_task(Invocation& invocation) {
  return task_output(note_task(invocation.service, task_argument(invocation), invocation.parameters),
                     invocation, "");
}

std::string run_end_task(Invocation& invocation) {
  const EndedTask ended = end_task(invocation.service, task_argument(invocation), invocation.parameters);
  invocation.failure = ended.failure;
  if (invocation.wants_json()) return ended_task_json(ended).text() + '\n';
  if (!ended.task.is_closed()) return ended.task.id + " is being ended by another process.\n";
  return printable(fmt::format("{} {} ended as {}", ended.task.id, ended.is_new ? "has" : "had already",
                               status_text(ended.task))) +
         '\n';
}

std::string run_list_tasks(Invocation& invocation) {
  const std::vector<TaskView> tasks = list_tasks(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return tasks_json(tasks).text() + '\n';
  if (tasks.empty()) return "No tasks.\n";

  Table table(
      {{"Id"}, {"Status", Table::Fit::Shrink}, {"Title", Table::Fit::Shrink}, {"Added"}, {"Closed"}, {""}});
  for (const TaskView& task : tasks) {
    const bool has_failed = !task.on_end_error.empty() || (task.delivery && task.delivery->state == "failed");
    const std::string alerts = task.alerts > 0 ? counted(task.alerts, "alert") : "";
    table.add({{task.id},
               {status_text(task)},
               {task.title},
               {local_time(task.created_at)},
               {time_or_dash(task.closed_at)},
               {has_failed ? "a step of its ending failed" : alerts, Tone::Warning}});
  }
  return table.text(Terminal::for_table());
}

std::string run_show_task(Invocation& invocation) {
  const TaskDetails details = show_task(invocation.service, task_argument(invocation));
  if (invocation.wants_json()) return task_details_json(details).text() + '\n';

  const TaskView& task = details.task;
  log_warnings(task.warnings);
  const auto if_any = [](std::string_view label, const std::string& value) {
    return value.empty() ? "" : fact_line(label, value);
  };
  Table table({{"Time"}, {"What"}, {"Who"}, {"", Table::Fit::Shrink}});
  for (const auto& [time, kind, actor, text] : details.timeline)
    table.add({{local_time_to_second(time), Tone::Faint}, {kind}, {actor}, {on_one_line(text)}});
  return fact_line("Task", task.id) + fact_line("Title", task.title) +
         fact_line("Status", status_text(task)) + fact_line("Closed", time_or_dash(task.closed_at)) +
         fact_line("Alerts", std::to_string(task.alerts)) +
         if_any("Sessions", fmt::to_string(fmt::join(task.session_ids, ", "))) + if_any("Retry", task.retry) +
         if_any("On end", task.on_end) + if_any("  failed", task.on_end_error) +
         if_any("Notice", task.delivery ? task.delivery->state : "") +
         if_any("  failed", task.delivery ? task.delivery->error : "") + '\n' +
         table.text(Terminal::for_table());
}

std::string run_sweep_tasks(Invocation& invocation) {
  const Sweep sweep = sweep_tasks(invocation.service, invocation.parameters);
  invocation.failure = clean_up_failure(sweep.failures);
  if (invocation.wants_json()) return sweep_json(sweep).text() + '\n';
  std::string text;
  for (const Task& task : sweep.retried)
    text += fmt::format("{} was still pending, and is retried (try {}).\n", task.id, task.retries);
  for (const Task& task : sweep.stalled)
    text += fmt::format("{} never started, and has ended as stalled.\n", task.id);
  return text.empty() ? "No task has been pending too long.\n" : text;
}

std::string run_gate(Invocation& invocation) {
  const GateOutcome outcome = pass_gate(invocation.service, invocation.parameters);
  log_warnings(outcome.warnings);
  if (!outcome.may_pass())
    invocation.failure.emplace(ErrorKind::Conflict, "stopped", outcome.decision.reason);
  return invocation.wants_json() ? gate_json(outcome).text() + '\n' : "";
}

constexpr Option kTaskArgument{"task", "task", "ID", "Its id", Occurs::Required};
constexpr Option kTaskSessionOption{"--session", "sessions", "ID...",
                                    "A session that works on it; repeat for each"};

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Control,
       "gate",
       "In a script: exit with 0 to go on, or with 1 if a rule stops it",
       "review --task T-004 || exit",
       {{"name", "name", "NAME", "The gate's name", Occurs::Required},
        {"--task", "task", "ID", "The task, which a stop ends"}},
       run_gate,
       IfBroken::ReadPartially},
      {HelpSection::Control, "task", "Track a pipeline's tasks, and clean up after them"},

      {"task",
       "add",
       "Add a pending task, and print its id",
       R"("Review the plan" --on-end "./supervisor off")",
       {{"title", "title", "TITLE", "In a few words", Occurs::Required},
        {"--id", "id", "ID", "By default the next of T-001"},
        {"--on-end", "onEnd", "COMMAND", "Run once, however it ends"},
        {"--retry", "retry", "COMMAND", "Run if it stays pending too long"},
        kTaskSessionOption},
       run_add_task},
      {"task",
       "start",
       "Mark a task as running",
       "T-004 --session latest",
       {kTaskArgument, kTaskSessionOption},
       run_start_task},
      {"task",
       "note",
       "Add a line to a task's timeline",
       R"(T-004 "Plan written" --actor planner)",
       {kTaskArgument,
        {"text", "text", "TEXT", "What happened", Occurs::Required},
        {"--actor", "actor", "NAME", "Who says so"},
        {"--alert", "alert", nullptr, "Count it as an alert"},
        kTaskSessionOption},
       run_note_task},
      {"task",
       "end",
       "End a task and clean up after it; again, to retry a step that failed",
       "T-004 --status stopped --reason breakpoint",
       {kTaskArgument,
        {"--status", "status", "STATUS", "done (the default), stopped or stalled"},
        {"--reason", "reason", "TEXT", "Why"}},
       run_end_task},
      {"task",
       "list",
       "List the tasks",
       "--status pending",
       {{"--status", "status", "STATUS", "Only pending, running, done, stopped or stalled"}},
       run_list_tasks},
      {"task", "show", "Print a task and its timeline", "T-004", {kTaskArgument}, run_show_task},
      {"task",
       "sweep",
       "Retry the tasks that have been pending too long, or end them as stalled",
       "--older-than 60",
       {{"--older-than", "olderThan", "N", "Seconds; by default the setting taskPendingSeconds"}},
       run_sweep_tasks},
  };
}

void sweep_until_stopped(Service& service, Wakeup& stop) {
  constexpr int kLongestIntervalSeconds = 10;
  const auto interval = [&] {
    return std::chrono::seconds(
        std::min(kLongestIntervalSeconds, service.config()->settings.breakpoints.task_pending_seconds));
  };
  while (!stop.wait_for(interval())) {
    try {
      for (const std::string& failure : sweep_tasks(service, {}).failures) log::warning(failure);
    } catch (const std::exception&) {
      continue;  // Every command and route that needs state.db says what is wrong with it.
    }
  }
}

}  // namespace wi::tasks
