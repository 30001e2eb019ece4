#include "features/tasks/tasks.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/calendar.h"
#include "base/process/subprocess.h"
#include "base/text/shell_words.h"
#include "base/text/text.h"
#include "features/breakpoints/hits.h"
#include "features/breakpoints/webhook.h"

namespace wi::tasks {
namespace {

constexpr std::chrono::seconds kLongestCleanUp(60);
/// A retry may well be the task's own work, so it is only watched for failing at once.
constexpr std::chrono::milliseconds kRetryWatchTime(1000);

std::vector<Task> read_tasks(Database::Query rows) {
  const std::vector<std::string_view> names = task_status_names();
  std::vector<Task> tasks;
  while (rows.next_row()) {
    const auto status = static_cast<TaskStatus>(
        std::ranges::find(names.begin(), names.end() - 1, rows.view(3)) - names.begin());
    tasks.push_back({rows.integer(0), rows.bytes(1), rows.bytes(2), status, rows.bytes(4), rows.integer(5),
                     rows.integer(6), rows.integer(7), rows.integer(8), rows.integer(9), rows.integer(10),
                     rows.bytes(11), rows.bytes(12), rows.bytes(13), rows.flag(14), rows.bytes(15),
                     rows.integer(16)});
  }
  return tasks;
}

bool is_taken(Store& store, const std::string& id) {
  return store.database.query("SELECT 1 FROM tasks WHERE id = ?", id).next_row();
}

std::string next_id(Store& store) {
  auto row = store.database.query("SELECT count(*) FROM tasks");
  row.next_row();
  std::int64_t number = row.integer(0) + 1;
  while (is_taken(store, fmt::format("T-{:03}", number))) ++number;
  return fmt::format("T-{:03}", number);
}

Subprocess command_for(const Task& task, const std::string& line) {
  return {
      split_shell_words(line),
      task.folder,
      {"TASK_ID=" + task.id, "TASK_STATUS=" + task_status_name(task.status), "TASK_REASON=" + task.reason}};
}

void run_on_end(Store& store, const Task& task, Ending& ending) {
  if (task.on_end.empty() || task.has_on_end_run) return;
  const std::optional<std::string> error =
      command_for(task, task.on_end).run(kLongestCleanUp, Subprocess::IfSlow::Kill);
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
    add_timeline_entry(store, task, "ended", "", text);
    if (task.status != TaskStatus::Done)
      breakpoints::stop_paused_gates(store, task.id, fmt::format("{} has ended as {}.", task.id, text));
  } else if (breakpoints::delivery_of(store, task.post_id).value_or(breakpoints::Delivery{}).state !=
             "failed") {
    return;
  }
  const breakpoints::WebhookFields fields{
      {"event", "task-end"},
      {"text", fmt::format("Task {} ({}) has ended as {}", task.id, task.title, text)},
      {"task", task.id},
      {"status", status},
      {"reason", task.reason}};
  const std::int64_t post_id = breakpoints::queue_post(store, fields, std::nullopt);
  store.database.run("UPDATE tasks SET notice = ? WHERE key = ?", post_id, task.key);
  transaction.commit();
  breakpoints::start_delivery(store, post_id);
}

/// Takes the lock for ending a task. It is tried only within a transaction, so a lock that is found taken
/// always belongs to a real ending. `required_status` guards against a task that has started since the sweep
/// saw it.
std::optional<FileHandle> claim_ending(Store& store, const Task& task,
                                       std::optional<TaskStatus> required_status) {
  const auto transaction = store.database.begin_writing();
  if (required_status && find_task(store, task.id).status != required_status) return std::nullopt;
  return store.try_to_lock(task.lock_name());
}

Ending end_task_if_status(Store& store, const Task& seen, TaskStatus status, const std::string& reason,
                          std::optional<TaskStatus> required_status) {
  const std::optional<FileHandle> lock = claim_ending(store, seen, required_status);
  Ending ending{find_task(store, seen.id)};
  if (!lock) return ending;

  Task task = ending.task;
  ending.is_new = !task.is_closed();
  if (ending.is_new) {
    task.status = status;
    task.reason = reason;
  }
  run_on_end(store, task, ending);
  record_and_notify(store, task, ending.is_new);
  ending.task = find_task(store, task.id);
  if (ending.failures.empty()) store.remove_lock(task.lock_name());
  return ending;
}

/// Counts a retry. Returns false if another sweep has just counted it, or the task is no longer pending.
bool claim_retry(Store& store, const Task& task) {
  auto transaction = store.database.begin_writing();
  store.database.run(
      "UPDATE tasks SET retries = retries + 1, waiting_since = ? WHERE key = ? AND status = 'pending' AND "
      "retries = ?",
      milliseconds_now(), task.key, task.retries);
  if (!store.database.has_changed_rows()) return false;
  add_timeline_entry(
      store, task, "alert", "sweep",
      fmt::format("still pending, so try {} of {}", task.retries + 1, store.settings.task_retries));
  transaction.commit();
  return true;
}

}  // namespace

std::vector<std::string_view> task_status_names() {
  return {"pending", "running", "done", "stopped", "stalled"};
}

std::string task_status_name(TaskStatus status) {
  return std::string(task_status_names()[static_cast<std::size_t>(status)]);
}

Task add_task(Store& store, Task task) {
  auto transaction = store.database.begin_writing();
  if (task.id.empty()) task.id = next_id(store);
  if (is_taken(store, task.id))
    throw Error(ErrorKind::Conflict, "task-exists", fmt::format("There is a task {} already.", task.id));
  store.database.run(
      "INSERT INTO tasks VALUES (NULL, ?1, ?2, 'pending', '', ?3, 0, 0, ?3, 0, 0, ?4, ?5, ?6, 0, '', 0)",
      task.id, task.title, milliseconds_now(), task.folder, task.retry, task.on_end);
  task = find_task(store, task.id);
  add_timeline_entry(store, task, "added", "", task.title);
  transaction.commit();
  return task;
}

Task find_task(Store& store, const std::string& typed) {
  std::vector<Task> found = read_tasks(store.database.query("SELECT * FROM tasks WHERE id = ?", typed));
  if (found.empty())
    found = read_tasks(store.database.query("SELECT * FROM tasks WHERE title = ? LIMIT 2", typed));
  if (found.size() == 1) return std::move(found.front());
  throw Error(ErrorKind::NotFound, "task-not-found",
              fmt::format(R"(No task has the id "{}". `task list` gives them.)", excerpt(typed, 60)));
}

std::vector<Task> tasks_in(Store& store, std::optional<TaskStatus> status) {
  return read_tasks(store.database.query("SELECT * FROM tasks WHERE ?1 IN ('', status) ORDER BY key",
                                         status ? task_status_name(*status) : ""));
}

void start_task(Store& store, const Task& task) {
  auto transaction = store.database.begin_writing();
  const TaskStatus status = find_task(store, task.id).status;
  if (status > TaskStatus::Running)
    throw Error(ErrorKind::Conflict, "task-closed",
                fmt::format("{} has ended as {}.", task.id, task_status_name(status)));
  if (store.is_locked(task.lock_name()))
    throw Error(ErrorKind::Conflict, "task-closed", fmt::format("{} is being ended.", task.id));
  if (status == TaskStatus::Running) return;
  store.database.run("UPDATE tasks SET status = 'running', started_at = ? WHERE key = ?", milliseconds_now(),
                     task.key);
  add_timeline_entry(store, task, "started", "", "");
  transaction.commit();
}

void attach_session(Store& store, const Task& task, const std::string& session_id) {
  store.database.run("INSERT OR IGNORE INTO task_sessions VALUES (?, ?)", task.key, session_id);
}

std::vector<std::string> sessions_of(Store& store, const Task& task) {
  std::vector<std::string> ids;
  for (auto rows = store.database.query("SELECT session_id FROM task_sessions WHERE task = ? ORDER BY rowid",
                                        task.key);
       rows.next_row();)
    ids.push_back(rows.bytes(0));
  return ids;
}

void add_timeline_entry(Store& store, const Task& task, const std::string& kind, const std::string& actor,
                        const std::string& text) {
  store.database.run("INSERT INTO task_lines VALUES (?, ?, ?, ?, ?)", task.key, milliseconds_now(), kind,
                     actor, text);
  if (kind == "alert")
    store.database.run("UPDATE tasks SET alerts = alerts + 1 WHERE key = ? AND closed_at = 0", task.key);
}

std::vector<breakpoints::TimelineEntry> timeline_of_task(Store& store, const Task& task) {
  std::vector<breakpoints::TimelineEntry> lines;
  for (auto rows = store.database.query(
           "SELECT time, kind, actor, text FROM task_lines WHERE task = ? ORDER BY rowid", task.key);
       rows.next_row();) {
    lines.push_back({rows.integer(0), rows.bytes(1), rows.bytes(2), rows.bytes(3)});
  }
  return lines;
}

void erase_task_text(Store& store, const Task& task) {
  // An on-end command that has failed stays, since `task end` can still retry it.
  store.database.run(
      "UPDATE tasks SET title = id, reason = '', retry = '', on_end = iif(has_on_end_run, '', on_end) WHERE "
      "key = ?",
      task.key);
  store.database.run("UPDATE task_lines SET text = '' WHERE task = ?", task.key);
  store.database.run("UPDATE notices SET body = '', url = '' WHERE id = ?", task.post_id);
  breakpoints::erase_hits_of_task(store, task.id);
  add_timeline_entry(store, task, "note", "trash", "its text was erased with its sessions");
}

Ending end_task(Store& store, const Task& task, TaskStatus status, const std::string& reason) {
  return end_task_if_status(store, task, status, reason, std::nullopt);
}

Sweep sweep_tasks(Store& store, std::int64_t seconds) {
  Sweep sweep;
  const Time overdue_before = milliseconds_now() - (seconds * 1000);
  for (const Task& task : tasks_in(store, TaskStatus::Pending)) {
    if (task.waiting_since > overdue_before) continue;
    if (task.retry.empty() || task.retries >= store.settings.task_retries) {
      const Ending ending =
          end_task_if_status(store, task, TaskStatus::Stalled, "never started", TaskStatus::Pending);
      if (ending.is_new) sweep.stalled.push_back(ending.task);
      sweep.failures.insert(sweep.failures.end(), ending.failures.begin(), ending.failures.end());
    } else if (claim_retry(store, task)) {
      if (const std::optional<std::string> error =
              command_for(task, task.retry).run(kRetryWatchTime, Subprocess::IfSlow::LeaveRunning)) {
        add_timeline_entry(store, task, "note", "sweep", *error);
        sweep.failures.push_back(fmt::format("The retry command of {} failed: {}.", task.id, *error));
      }
      sweep.retried.push_back(find_task(store, task.id));
    }
  }
  return sweep;
}

}  // namespace wi::tasks
