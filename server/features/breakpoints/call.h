#pragma once

#include <string>
#include <vector>

#include "session/context.h"

namespace wi::breakpoints {

/// What is about to happen: a pipeline passing a gate, or else an agent calling a tool.
struct PendingCall {
  std::string gate;
  std::string task_id;
  std::string agent;
  std::string session_id;  ///< For a subagent, that of the session which it works for.
  std::string subagent_id;
  std::string turn_id;  ///< Only from an agent whose turn a hook cannot end.
  std::string cwd;
  std::string tool;
  std::string arguments;  ///< JSON.
  std::string call_id;
  std::string project;  ///< Where the agent began, if it tells. Its `cwd` may move. A hit does not keep it.

  /// Whose next call a step holds.
  std::string caller() const { return gate.empty() ? "session " + session_id : "task " + task_id; }
  /// "the gate review", "bash: make test". Redacted, and on one line.
  std::string summary() const;
};

/// A line of a timeline.
struct TimelineEntry {
  Time time = 0;
  std::string kind;  ///< "added", "started", "note", "alert", "gate", "tool" or "ended".
  std::string actor;
  std::string text;
};

/// What the logs say of the caller. They are read only for a rule that needs them, or for a report.
struct SessionFigures {
  ContextFigures context;
  double dollars = 0;  ///< With its subagents'.
  std::string why_cost_is_partial;
  std::string why_unknown;  ///< If so, the others say nothing.
  std::vector<TimelineEntry> timeline;
};

}  // namespace wi::breakpoints
