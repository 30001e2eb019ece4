#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// Collects what someone would need to carry on a session's work. Texts are truncated, but otherwise as they
/// were written.
struct HandOffFold {
  std::string first_prompt;
  std::string last_prompt;
  std::string last_reply;
  std::string earlier_reply;  ///< This is the final reply to the previous prompt that got one.
  std::string summary;        ///< The summary that the latest compaction wrote.
  std::int64_t compactions = 0;
  bool has_replied = false;  ///< True if the last prompt has a reply.

  bool has_had_todos = false;
  std::vector<Todo> todos;
  std::int64_t finished_todos = 0;  ///< It counts over all the lists that the session has had.
  Time todo_finished_at = 0;
  /// These changes wait for the results of the tool calls that made them.
  std::vector<event::TodosChanged> awaiting_result;

  void apply(const Event& event);
  /// Returns a copy in which the tool calls that have no result yet are taken to have succeeded.
  HandOffFold settled() const;

 private:
  void apply_awaiting_changes(Time time);
  void change_todos(const event::TodosChanged& change, Time time);
};

}  // namespace wi
