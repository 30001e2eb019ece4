#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "history/history.h"

namespace wi::checkpoints {

constexpr ReadOptions kForFacts{.tool_uses = true, .subagent_tool_uses = true, .hand_off = true};

/// What a session's log says that a checkpoint has use for. Texts are redacted, cut and on one line, and
/// empty where the log says nothing.
struct SessionFacts {
  struct ChangedFile {
    std::string path;  ///< From the working folder.
    bool is_new = false;
    std::int64_t writes = 0;
  };

  struct Failure {
    std::string command;
    std::int64_t exit_code = 0;
  };

  SessionFacts() = default;
  /// `family` must have been read with `kForFacts`.
  explicit SessionFacts(const SessionFamily& family);

  /// The to-do in progress, or else the last prompt.
  std::string active_task() const;
  std::vector<Todo> open_todos() const;
  std::int64_t tool_calls() const { return std::ssize(call_times); }

  std::string session_id;
  std::string agent;
  bool is_subagent = false;
  bool has_prompt = false;
  std::string title;
  std::string first_prompt;
  std::string last_prompt;
  std::string summary;
  std::string earlier_reply;
  std::string last_reply;

  std::optional<std::vector<Todo>> todos;  ///< Empty if it has never kept a list.
  std::int64_t finished_todos = 0;
  Time todo_finished_at = 0;

  std::vector<ChangedFile> files;  ///< Its subagents' too, within the working folder. The last changed first.
  std::vector<Failure> failures;   ///< Recent commands whose last run failed, the latest first.
  std::vector<Time> call_times;    ///< Of its own tool calls, without what a fork copied.

  Time began_at = 0;
  Time updated_at = 0;
  std::int64_t context_number = 1;  ///< One more after each compaction.
  std::optional<double> context_percent;
};

/// Redacted first, since a key that had been cut might no longer look like one. A cut ends in an ellipsis.
std::string safe_excerpt(std::string_view text, std::size_t max_graphemes);

}  // namespace wi::checkpoints
