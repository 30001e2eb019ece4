#include "agents/common/todo_tools.h"

#include "agents/common/json_lines.h"

namespace wi {
namespace {

Todo read_todo(fields::Object object) {
  Todo todo;
  fields::for_each_field(object, [&](std::string_view key, fields::Value value) {
    if (key == "content" || key == "step" || key == "subject") todo.text = fields::text_of(value);
    if (key == "status") todo.status = todo_status_named(fields::text_of(value));
    if (key != "taskId") return;
    const bool is_number = fields::is_a(simdjson::ondemand::json_type::number, value);
    todo.id = is_number ? std::to_string(fields::count(value)) : std::string(fields::text_of(value));
  });
  return todo;
}

}  // namespace

TodoStatus todo_status_named(std::string_view name) {
  if (name == "pending") return TodoStatus::Pending;
  if (name == "in_progress") return TodoStatus::InProgress;
  if (name == "completed") return TodoStatus::Done;
  return name == "deleted" || name == "cancelled" ? TodoStatus::Dropped : TodoStatus::Unsaid;
}

std::optional<event::TodosChanged> todo_change_in(const event::ToolCalled& called) {
  const bool is_whole_list = called.name == "TodoWrite" || called.name == "update_plan";
  if (!is_whole_list && called.name != "TaskCreate" && called.name != "TaskUpdate") return std::nullopt;

  event::TodosChanged change{called.call_id, is_whole_list};
  const bool is_sound = read_json_text(called.arguments, [&](fields::Object& arguments) {
    if (!is_whole_list) return change.todos.push_back(read_todo(arguments));
    for (fields::Object each :
         fields::field(arguments, called.name == "TodoWrite" ? "todos" : "plan").get_array())
      change.todos.push_back(read_todo(each));
  });
  return is_sound ? std::optional(std::move(change)) : std::nullopt;
}

std::string todo_id_in(std::string_view result) {
  constexpr std::string_view kStart = "Task #";
  if (!result.starts_with(kStart)) return "";
  const std::size_t end = result.substr(0, 64).find(" created");
  return end == std::string_view::npos ? "" : std::string(result.substr(kStart.size(), end - kStart.size()));
}

}  // namespace wi
