#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "agents/dsh/content.h"
#include "session/event.h"

namespace wi::dsh {

/// Says where a message came from.
struct MessageSource {
  std::string author;     ///< It is "user" for what a person typed, or else names what injected the message.
  std::string sender_id;  ///< The session that sent an "agent-message".
  std::string call_id;    ///< The question that a "user-question-reply" answers.
};

/// Picks the prompts from a log's `user/message` records: what a person typed, a task that a subagent's
/// parent sent it, and the first round of work on a goal that a person set with `/goal`.
///
/// A decoder that is started at a prompt has not seen the lines that made it one. So until a header is read,
/// the first task or goal round is taken to be a prompt.
struct PromptFinder {
  bool has_header = false;
  bool accepts_any_sender = true;
  bool is_goal_requested = true;
  std::string task_sender_id;

  void note_header(const event::SessionStarted& started);
  /// A forked subagent's task follows the history that it copied.
  void note_end_of_copy() { accepts_any_sender = !has_header; }
  void note_command(std::string_view name, std::string_view arguments);
  void note_failed_command() { is_goal_requested = false; }

  /// Returns the prompt's text, or nothing if the message is not a prompt.
  std::optional<std::string> take(const MessageSource& source, const Content& content);

  void fields(auto visit) {
    visit(has_header);
    visit(accepts_any_sender);
    visit(is_goal_requested);
    visit(task_sender_id);
  }
};

}  // namespace wi::dsh
