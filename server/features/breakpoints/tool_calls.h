#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/hooks/protocol.h"
#include "app/parameters.h"
#include "app/service.h"
#include "features/breakpoints/evaluation.h"

/// Putting a call to the rules, in the process that it waits for.
namespace wi::breakpoints {

/// A check reports this once it knows that some rule is armed, and again if it pauses the call.
struct CheckProgress {
  bool is_gate = false;
  std::optional<std::int64_t> held_hit;  ///< It is set once the call is paused.
};
using ProgressListener = void (*)(const CheckProgress& progress);

/// Tells a person on stderr how the check is going.
void print_progress(const CheckProgress& progress);

/// Reads what rules may ask about a session. `log` is tried if no session has this id yet, and `told_window`
/// is the context window that the agent gave its hook.
SessionFigures read_figures(Service& service, const std::string& id, const std::string& log,
                            std::optional<std::int64_t> told_window);

/// Holds a call against the rules with the settings in force, and waits here for as long as it is paused.
Decision check_call(Service& service, const PendingCall& call, std::function<SessionFigures()> measure,
                    const std::function<double()>& longest_hold_seconds, ProgressListener on_progress);

/// Checks the tool call that an agent has given its hook. `our_command` is what the agent's settings call
/// this program by.
Decision check_tool_call(Service& service, const Agent& agent, const HookCall& hook,
                         const std::string& our_command, ProgressListener on_progress);

}  // namespace wi::breakpoints
