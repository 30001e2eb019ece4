#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// Collects what someone would need to carry on a session's work. Texts are truncated, but otherwise as they
/// were written.
struct HandOffFold {
  /// A request is a prompt that is neither a hand-off nor a mere reaction, such as "yes".
  std::string first_request;
  std::string last_request;
  /// This is the proposal that the person has agreed to, or chosen from, since the last request.
  std::string accepted_proposal;
  std::string choice;  ///< These are the person's words, if they chose.
  std::string last_reaction;
  /// This is the whole prompt with the latest hand-off that the session has been given.
  std::string received_hand_off;
  bool has_prompt = false;
  std::string last_proposal;  ///< It ends the reply to the last prompt.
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
  void take_prompt(const std::string& text);
  void apply_awaiting_changes(Time time);
  void change_todos(const event::TodosChanged& change, Time time);
};

}  // namespace wi
