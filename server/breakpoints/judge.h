#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "breakpoints/call.h"
#include "breakpoints/store.h"

/// The one rule engine, behind gates and every agent's hook.
namespace wi::breakpoints {

struct Ruling {
  enum class Kind : std::uint8_t { Go, Deny, Stop };

  Kind kind = Kind::Go;
  std::string reason;
  std::optional<std::int64_t> hit;
};

/// What the engine needs of whoever asks.
struct Petitioner {
  std::function<Figures()> measure;
  /// When a hold must end at the latest. It is asked only for one.
  std::function<Time()> deadline;
  /// Called once it is known that some rule is armed, and again with a hit's id when that is held.
  std::function<void(std::optional<std::int64_t> held)> notice;
  std::function<bool()> has_left;
};

/// Returns once the call may go on, or may not: a pause waits here. It never throws. If it cannot decide, the
/// call is denied when a rule is known to be armed, and otherwise goes on at once.
Ruling judge(const Path& state_folder, const BreakpointSettings& settings, const Call& call,
             const Petitioner& petitioner);

/// For a call that cannot even be put to the rules.
Ruling ruling_in_trouble(const Path& state_folder, const BreakpointSettings& settings,
                         const std::string& trouble);

}  // namespace wi::breakpoints
