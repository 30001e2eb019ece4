#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "features/breakpoints/call.h"
#include "features/breakpoints/store.h"

/// The one rule engine, behind gates and every agent's hook.
namespace wi::breakpoints {

struct Decision {
  enum class Kind : std::uint8_t { Go, Deny, Stop };

  Kind kind = Kind::Go;
  std::string reason;
  std::optional<std::int64_t> hit;
};

/// What the engine needs of whoever asks.
struct CallerCallbacks {
  std::function<SessionFigures()> measure;
  /// When a hold must end at the latest. It is asked only for one.
  std::function<Time()> deadline;
  /// Called once it is known that some rule is armed, and again with a hit's id when that is held.
  std::function<void(std::optional<std::int64_t> held)> notice;
  std::function<bool()> has_left;
};

/// Returns once the call may go on, or may not: a pause waits here. It never throws. If it cannot decide, the
/// call is denied when a rule is known to be armed, and otherwise goes on at once.
Decision evaluate_rules(const Path& state_folder, const BreakpointSettings& settings, const PendingCall& call,
                        const CallerCallbacks& callbacks);

/// For a call that cannot even be put to the rules.
Decision decide_after_error(const Path& state_folder, const BreakpointSettings& settings,
                            const std::string& trouble);

}  // namespace wi::breakpoints
