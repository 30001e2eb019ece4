#include "breakpoints/task_ending.h"

#include <fmt/format.h>

#include "base/calendar.h"
#include "base/process.h"
#include "base/shell_words.h"
#include "breakpoints/hits.h"
#include "breakpoints/notices.h"

namespace wi::breakpoints {
namespace {

constexpr std::chrono::seconds kLongestCleanUp(60);
/// A retry may well be the task's own work, so it is only watched for failing at once.
constexpr std::chrono::milliseconds kRetryWatched(1000);

Command command_for(const Task& task, const std::string& line) {
  return {
      words_of(line),
      task.folder,
      {"TASK_ID=" + task.id, "TASK_STATUS=" + task_status_name(task.status), "TASK_REASON=" + task.reason}};
}

void run_on_end(Store& store, const Task& task, Ending& ending) {
  if (task.on_end.empty() || task.has_on_end_run) return;
  const std::optional<std::string> error =
      command_for(task, task.on_end).run(kLongestCleanUp, Command::IfSlow::Kill);
  store.database.run("UPDATE tasks SET has_on_end_run = ?, on_end_error = ? WHERE key = ?", !error,
                     error.value_or(""), task.key);
  if (error)
    ending.failures.push_back(fmt::format(
        "The on-end command of {} failed: {}. Run `task end` again to retry it.", task.id, *error));
}

void record_and_notify(Store& store, const Task& task, bool is_new) {
  const std::string status = task_status_name(task.status);
  const std::string text = task.reason.empty() ? status : fmt::format("{}: {}", status, task.reason);
  auto transaction = store.database.begin_writing();
  if (is_new) {
    store.database.run("UPDATE tasks SET status = ?, reason = ?, closed_at = ?, alerts = 0 WHERE key = ?",
                       status, task.reason, milliseconds_now(), task.key);
    add_line(store, task, "ended", "", text);
    if (task.status != TaskStatus::Done)
      stop_holds_of_task(store, task.id, fmt::format("{} has ended as {}.", task.id, text));
  } else if (delivery_of(store, task.notice).value_or(Delivery{}).state != "failed") {
    return;
  }
  const NoticeFields fields{{"event", "task-end"},
                            {"text", fmt::format("Task {} ({}) has ended as {}", task.id, task.title, text)},
                            {"task", task.id},
                            {"status", status},
                            {"reason", task.reason}};
  const std::int64_t notice = queue_notice(store, fields, std::nullopt);
  store.database.run("UPDATE tasks SET notice = ? WHERE key = ?", notice, task.key);
  transaction.commit();
  send_notice(store, notice);
}

/// The hold is tried only within a transaction, so one that is found taken is always that of a real ending.
/// `if_still` guards against a task that has started since the sweep saw it.
std::optional<Handle> claim_ending(Store& store, const Task& task, std::optional<TaskStatus> if_still) {
  const auto transaction = store.database.begin_writing();
  if (if_still && find_task(store, task.id).status != if_still) return std::nullopt;
  return store.try_to_hold(task.hold_name());
}

Ending end_if(Store& store, const Task& seen, TaskStatus status, const std::string& reason,
              std::optional<TaskStatus> if_still) {
  const std::optional<Handle> hold = claim_ending(store, seen, if_still);
  Ending ending{find_task(store, seen.id)};
  if (!hold) return ending;

  Task task = ending.task;
  ending.is_new = !task.is_closed();
  if (ending.is_new) {
    task.status = status;
    task.reason = reason;
  }
  run_on_end(store, task, ending);
  record_and_notify(store, task, ending.is_new);
  ending.task = find_task(store, task.id);
  if (ending.failures.empty()) store.forget_hold(task.hold_name());
  return ending;
}

/// False if another sweep has done it.
bool claim_retry(Store& store, const Task& task) {
  auto transaction = store.database.begin_writing();
  store.database.run(
      "UPDATE tasks SET retries = retries + 1, waiting_since = ? WHERE key = ? AND status = 'pending' AND "
      "retries = ?",
      milliseconds_now(), task.key, task.retries);
  if (!store.database.has_changed_rows()) return false;
  add_line(store, task, "alert", "sweep",
           fmt::format("still pending, so try {} of {}", task.retries + 1, store.settings.task_retries));
  transaction.commit();
  return true;
}

}  // namespace

Ending end_task(Store& store, const Task& task, TaskStatus status, const std::string& reason) {
  return end_if(store, task, status, reason, std::nullopt);
}

Sweep sweep_tasks(Store& store, std::int64_t seconds) {
  Sweep sweep;
  const Time overdue_before = milliseconds_now() - (seconds * 1000);
  for (const Task& task : tasks_in(store, TaskStatus::Pending)) {
    if (task.waiting_since > overdue_before) continue;
    if (task.retry.empty() || task.retries >= store.settings.task_retries) {
      const Ending ending = end_if(store, task, TaskStatus::Stalled, "never started", TaskStatus::Pending);
      if (ending.is_new) sweep.stalled.push_back(ending.task);
      sweep.failures.insert(sweep.failures.end(), ending.failures.begin(), ending.failures.end());
    } else if (claim_retry(store, task)) {
      if (const std::optional<std::string> error =
              command_for(task, task.retry).run(kRetryWatched, Command::IfSlow::LeaveRunning)) {
        add_line(store, task, "note", "sweep", *error);
        sweep.failures.push_back(fmt::format("The retry command of {} failed: {}.", task.id, *error));
      }
      sweep.retried.push_back(find_task(store, task.id));
    }
  }
  return sweep;
}

}  // namespace wi::breakpoints
