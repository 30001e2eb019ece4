#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/context.h"
#include "session/tool_uses.h"

namespace wi::breakpoints {

/// A call that waits for a decision. It is a pipeline at a gate if `gate` is set, and otherwise an agent's
/// tool call.
struct PendingCall {
  std::string gate;
  std::string task_id;
  std::string agent;
  /// For a subagent's call, this is the session that the subagent works for.
  std::string session_id;
  std::string subagent_id;
  std::string turn_id;  ///< It is set only for an agent whose turn a hook cannot end.
  std::string cwd;
  std::string tool;
  std::string arguments;  ///< The arguments are JSON text.
  std::string call_id;
  /// This is the folder where the agent began, if the agent says so. Unlike `cwd`, it does not move. It is
  /// not stored with a hit.
  std::string project;

  /// Returns the key under which the caller's pending step and count of repeats are stored.
  std::string caller() const { return gate.empty() ? "session " + session_id : "task " + task_id; }
};

/// One line in the timeline of a task or of a hit's report.
struct TimelineEntry {
  Time time = 0;
  std::string kind;  ///< It is "added", "started", "note", "alert", "gate", "tool" or "ended".
  std::string actor;
  std::string text;
};

/// What the logs say about the caller's session. They are read only if a rule or a report needs them.
struct SessionFigures {
  ContextFigures context;
  double dollars = 0;  ///< The cost includes the session's subagents.
  std::string why_cost_is_partial;
  std::string why_unknown;  ///< If it is set, the context and the cost mean nothing.
  std::vector<TimelineEntry> timeline;
  Time turn_began_at = 0;
  /// These are the calls of the session itself, or of the subagent if that is the caller.
  std::vector<ToolUse> tool_uses;
};

/// The fullest of the plan's limits, or of the budgets, that apply to a caller.
struct Allowance {
  std::string name;  ///< It is like "5h" or "day".
  double used_percent = 0;
  std::optional<Time> resets_at;
};

}  // namespace wi::breakpoints
