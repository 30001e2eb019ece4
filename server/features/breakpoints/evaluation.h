#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "features/breakpoints/matching.h"
#include "features/breakpoints/store.h"

/// This is the one rule engine, which decides for gates and for every agent's hook.
namespace wi::breakpoints {

struct CallDecision {
  enum class Kind : std::uint8_t { Go, Deny, Stop };

  Kind kind = Kind::Go;
  std::string reason;
  std::optional<std::int64_t> hit;
  /// It names the state that the hit ended in, followed by any note.
  std::string outcome;
  std::string warning;  ///< It is for the person, and not for the model.
};

/// The engine learns about its caller, and reports to it, through these functions.
struct CallerCallbacks {
  CallFacts facts;
  /// Returns the time at which a pause expires. It is called only if the call is paused.
  std::function<Time()> deadline;
  /// It is called without an id once some rule is known to be armed, and again with the hit's id if the call
  /// is paused.
  std::function<void(std::optional<std::int64_t> paused_hit)> on_progress;
  /// Returns true once the caller no longer waits for the decision.
  std::function<bool()> has_left;
};

/// Decides whether the call may go on, and blocks while it is paused. It never throws. If the check fails,
/// the call is denied when a rule that could block it is known to be armed, and otherwise goes on at once.
CallDecision evaluate_rules(const Path& state_folder, const BreakpointSettings& settings,
                            const PendingCall& call, const CallerCallbacks& callbacks);

/// Decides for a call whose check could not even begin. It is denied if a rule is known to be armed.
CallDecision decide_after_error(const Path& state_folder, const BreakpointSettings& settings,
                                const std::string& error_message);

}  // namespace wi::breakpoints
