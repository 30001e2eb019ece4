#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/hooks/protocol.h"
#include "app/service.h"
#include "features/breakpoints/evaluation.h"

/// Connects the rule engine to the running program: its settings, the sessions' logs and the waiting caller.
namespace wi::breakpoints {

/// A check reports this once it knows that some rule is armed, and again if it pauses the call.
struct CheckProgress {
  bool is_gate = false;
  std::optional<std::int64_t> paused_hit;  ///< It is set once the call is paused.
};
using ProgressListener = void (*)(const CheckProgress& progress);

/// Tells a person on stderr how the check is going.
void print_progress(const CheckProgress& progress);

/// Lists the tool calls of a session that was read with `ReadOptions::tool_uses`.
std::vector<TimelineEntry> timeline_of(const Session& session);

/// Reads the figures that rules may ask about. The file `log` is tried if no session has this id yet.
/// `reported_window` is the context window that the agent gave its hook.
SessionFigures read_figures(Service& service, const std::string& id, const std::string& log,
                            std::optional<std::int64_t> reported_window, const std::string& subagent_id = "");

/// Checks a call against the rules with the settings in force, and blocks for as long as the call is paused.
CallDecision check_call(Service& service, const PendingCall& call, CallFacts facts,
                        const std::function<double()>& longest_pause_seconds, ProgressListener on_progress);

/// Checks the tool call that an agent has given its hook. `our_command` is the hook's command line, by which
/// its timeout is found in the agent's settings.
CallDecision check_tool_call(Service& service, const Agent& agent, const HookInput& hook,
                             const std::string& our_command, ProgressListener on_progress);

/// Ends the session's stepping, if it is stepping. It never throws.
void note_turn_end(Service& service, const std::string& session_id);

}  // namespace wi::breakpoints
