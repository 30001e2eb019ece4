#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// What someone would need to carry a session's work on. Texts are cut, but otherwise as they were written.
struct HandOffFold {
  std::string first_prompt;
  std::string last_prompt;
  std::string last_reply;
  std::string earlier_reply;  ///< The last one to an earlier prompt.
  std::string summary;        ///< Of the latest compaction.
  std::int64_t compactions = 0;
  bool has_replied = false;  ///< To the last prompt.

  bool has_had_todos = false;
  std::vector<Todo> todos;
  std::int64_t finished_todos = 0;  ///< Over all the lists that it has had.
  Time todo_finished_at = 0;
  std::vector<event::TodosChanged> awaiting_result;

  void apply(const Event& event);
  /// As if the calls that have no result yet had succeeded.
  HandOffFold settled() const;

 private:
  void settle_all(Time time);
  void change_todos(const event::TodosChanged& change, Time time);
};

}  // namespace wi
