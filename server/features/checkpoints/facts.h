#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text/redaction.h"
#include "history/history.h"

namespace wi::checkpoints {

constexpr ReadOptions kForFacts{.tool_uses = true, .subagent_tool_uses = true, .hand_off = true};

/// Holds what a checkpoint needs from a session's log. Each text is redacted, shortened and on one line, and
/// is "" if the log does not have it. What the session was handed counts as its own, until it has better.
struct SessionFacts {
  struct ChangedFile {
    std::string path;  ///< The path is relative to the working folder.
    bool is_new = false;
    std::int64_t writes = 0;
  };

  struct Failure {
    std::string command;
    std::optional<std::int64_t> exit_code;  ///< It is unset if the command timed out or was killed.
    std::string error;
  };

  SessionFacts() = default;
  /// `family` must have been read with `kForFacts`.
  SessionFacts(const SessionFamily& family, Redactor known_secrets);

  std::vector<Todo> open_todos() const;
  std::int64_t tool_calls() const { return std::ssize(call_times); }
  /// Redacts `text` and then shortens it, in that order because a shortened key might no longer look like
  /// one. A shortened text ends in an ellipsis.
  std::string safe_excerpt(std::string_view text, std::size_t max_graphemes) const;

  /// It knows the secrets in these facts.
  Redactor redactor;
  std::string session_id;
  /// This session carries on the work of these, by a hand-off or a fork. The latest comes first.
  std::vector<std::string> earlier_session_ids;
  std::string agent;
  bool is_subagent = false;
  bool has_prompt = false;
  std::string title;
  std::string first_request;
  std::string last_request;
  /// This is the session's own last request, or else the task that it was handed.
  std::string task;
  std::string accepted_proposal;
  std::string choice;
  std::string summary;
  std::string earlier_reply;
  std::string last_reply;

  std::optional<std::vector<Todo>>
      todos;  ///< It is unset if the session has never kept or been handed a list.
  std::int64_t finished_todos = 0;
  Time todo_finished_at = 0;

  /// The session or its subagents changed these files within the working folder. The last changed comes
  /// first.
  std::vector<ChangedFile> files;
  /// These are the recent commands whose last run failed, the latest first.
  std::vector<Failure> failures;
  /// These are the times of its own tool calls, without those that a fork has copied.
  std::vector<Time> call_times;

  Time began_at = 0;
  Time updated_at = 0;
  std::int64_t context_number = 1;  ///< It goes up by one with each compaction.
  std::optional<double> context_percent;
};

}  // namespace wi::checkpoints
