#include "session/hand_off_fold.h"

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "base/text/text.h"
#include "session/prompt_kinds.h"

namespace wi {
namespace {

constexpr std::size_t kKeptTextBytes = 4096;
constexpr std::size_t kKeptHandOffBytes = 65536;
constexpr std::size_t kKeptTodoBytes = 1024;
constexpr std::size_t kMaxTodos = 200;

/// Drops the whole of a word that the limit falls in, since half of a secret key would escape redaction.
std::string truncated(std::string_view text, std::size_t bytes = kKeptTextBytes) {
  std::string_view start = first_bytes(trim(text), bytes);
  if (start.size() == trim(text).size()) return std::string(start);
  while (!start.empty() && start.back() > ' ' && start.back() <= '~') start.remove_suffix(1);
  return std::string(start) + "…";
}

std::vector<Todo> with_changes(std::vector<Todo> todos, const event::TodosChanged& change) {
  if (change.is_whole_list) todos.clear();
  for (const Todo& changed : change.todos) {
    auto todo = changed.id.empty() ? todos.end() : std::ranges::find(todos, changed.id, &Todo::id);
    if (todo == todos.end())
      todo = todos.insert(todo, {.id = truncated(changed.id, kKeptTodoBytes), .status = TodoStatus::Pending});
    if (!changed.text.empty()) todo->text = truncated(changed.text, kKeptTodoBytes);
    if (changed.status != TodoStatus::Unspecified) todo->status = changed.status;
    if (todo->text.empty() || todo->status == TodoStatus::Dropped) todos.erase(todo);
    if (todos.size() <= kMaxTodos) continue;
    const auto done = std::ranges::find(todos, TodoStatus::Done, &Todo::status);
    todos.erase(done != todos.end() ? done : todos.end() - 1);
  }
  return todos;
}

}  // namespace

void HandOffFold::apply(const Event& event) {
  const Time time = event.time.value_or(0);
  std::visit(Overloaded{
                 [&](const event::Prompt& prompt) { take_prompt(prompt.text); },
                 [&](const event::Injected& injected) {
                   const std::size_t start = has_prompt ? std::string::npos : find_hand_off(injected.text);
                   if (start != std::string::npos)
                     received_hand_off = truncated(injected.text.substr(start), kKeptHandOffBytes);
                 },
                 [&](const event::Reply& reply) {
                   if (trim(reply.text).empty()) return;
                   if (!std::exchange(has_replied, true)) earlier_reply.swap(last_reply);
                   last_reply = truncated(reply.text);
                   last_proposal = truncated(proposal_in(reply.text));
                 },
                 [&](const event::Compacted& compacted) {
                   ++compactions;
                   if (!compacted.summary.empty()) summary = truncated(compacted.summary);
                 },
                 [&](const event::TodosChanged& change) {
                   if (awaiting_result.size() == kMaxTodos) apply_awaiting_changes(time);
                   awaiting_result.push_back(change);
                   if (change.call_id.empty()) apply_awaiting_changes(time);
                 },
                 [&](const event::ToolReturned& returned) {
                   const auto change =
                       std::ranges::find(awaiting_result, returned.call_id, &event::TodosChanged::call_id);
                   if (change == awaiting_result.end()) return;
                   if (!returned.todo_id.empty() && change->todos.size() == 1)
                     change->todos.front().id = returned.todo_id;
                   if (!returned.is_error) change_todos(*change, time);
                   awaiting_result.erase(change);
                 },
                 [&](const event::TurnStarted&) { apply_awaiting_changes(time); },
                 [](const auto&) {},
             },
             event.what);
}

void HandOffFold::take_prompt(const std::string& text) {
  const PromptKind kind = kind_of_prompt(text);
  // A hook offers the folder's hand-off to every new session. One that asks for something else is new work.
  if (!std::exchange(has_prompt, true) && kind != PromptKind::Assent) received_hand_off.clear();
  has_replied = false;
  const std::string proposal = std::exchange(last_proposal, "");
  if (kind == PromptKind::Request || kind == PromptKind::HandOff) {
    (kind == PromptKind::Request ? last_request : received_hand_off) =
        truncated(text, kind == PromptKind::Request ? kKeptTextBytes : kKeptHandOffBytes);
    if (kind == PromptKind::HandOff) last_request.clear();
    if (first_request.empty()) first_request = last_request;
    accepted_proposal.clear();
    return;
  }
  last_reaction = text;
  if (kind == PromptKind::Thanks || proposal.empty()) return;
  accepted_proposal = proposal;
  choice = kind == PromptKind::Choice ? text : "";
}

HandOffFold HandOffFold::settled() const {
  HandOffFold copy = *this;
  copy.apply_awaiting_changes(todo_finished_at);
  return copy;
}

void HandOffFold::apply_awaiting_changes(Time time) {
  for (const event::TodosChanged& change : std::exchange(awaiting_result, {})) change_todos(change, time);
}

void HandOffFold::change_todos(const event::TodosChanged& change, Time time) {
  const std::vector<Todo> before = std::exchange(todos, with_changes(todos, change));
  has_had_todos = true;
  for (const Todo& todo : todos) {
    if (todo.status != TodoStatus::Done || std::ranges::find(before, todo) != before.end()) continue;
    ++finished_todos;
    todo_finished_at = time;
  }
}

}  // namespace wi
