#include "breakpoints/tasks.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/calendar.h"
#include "base/text.h"

namespace wi::breakpoints {
namespace {

std::vector<Task> tasks_from(Database::Query rows) {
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
    throw Error(Fault::Conflict, "task-exists", fmt::format("There is a task {} already.", task.id));
  store.database.run(
      "INSERT INTO tasks VALUES (NULL, ?1, ?2, 'pending', '', ?3, 0, 0, ?3, 0, 0, ?4, ?5, ?6, 0, '', 0)",
      task.id, task.title, milliseconds_now(), task.folder, task.retry, task.on_end);
  task = find_task(store, task.id);
  add_line(store, task, "added", "", task.title);
  transaction.commit();
  return task;
}

Task find_task(Store& store, const std::string& typed) {
  std::vector<Task> found = tasks_from(store.database.query("SELECT * FROM tasks WHERE id = ?", typed));
  if (found.empty())
    found = tasks_from(store.database.query("SELECT * FROM tasks WHERE title = ? LIMIT 2", typed));
  if (found.size() == 1) return std::move(found.front());
  throw Error(Fault::NotFound, "task-not-found",
              fmt::format(R"(No task has the id "{}". `task list` gives them.)", excerpt(typed, 60)));
}

std::vector<Task> tasks_in(Store& store, std::optional<TaskStatus> status) {
  return tasks_from(store.database.query("SELECT * FROM tasks WHERE ?1 IN ('', status) ORDER BY key",
                                         status ? task_status_name(*status) : ""));
}

void start_task(Store& store, const Task& task) {
  auto transaction = store.database.begin_writing();
  const TaskStatus status = find_task(store, task.id).status;
  if (status > TaskStatus::Running)
    throw Error(Fault::Conflict, "task-closed",
                fmt::format("{} has ended as {}.", task.id, task_status_name(status)));
  if (store.is_held(task.hold_name()))
    throw Error(Fault::Conflict, "task-closed", fmt::format("{} is being ended.", task.id));
  if (status == TaskStatus::Running) return;
  store.database.run("UPDATE tasks SET status = 'running', started_at = ? WHERE key = ?", milliseconds_now(),
                     task.key);
  add_line(store, task, "started", "", "");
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

void add_line(Store& store, const Task& task, const std::string& kind, const std::string& actor,
              const std::string& text) {
  store.database.run("INSERT INTO task_lines VALUES (?, ?, ?, ?, ?)", task.key, milliseconds_now(), kind,
                     actor, text);
  if (kind == "alert")
    store.database.run("UPDATE tasks SET alerts = alerts + 1 WHERE key = ? AND closed_at = 0", task.key);
}

std::vector<Moment> lines_of_task(Store& store, const Task& task) {
  std::vector<Moment> lines;
  for (auto rows = store.database.query(
           "SELECT time, kind, actor, text FROM task_lines WHERE task = ? ORDER BY rowid", task.key);
       rows.next_row();) {
    lines.push_back({rows.integer(0), rows.bytes(1), rows.bytes(2), rows.bytes(3)});
  }
  return lines;
}

/// Every change to a task adds a line to its timeline, except the outcome of its clean-up.
std::string tasks_revision(Store& store) {
  auto row = store.database.query(
      "SELECT (SELECT max(rowid) FROM task_lines), (SELECT count(*) FROM tasks WHERE on_end_error <> '')");
  row.next_row();
  return fmt::format("{} {}", row.integer(0), row.integer(1));
}

}  // namespace wi::breakpoints
