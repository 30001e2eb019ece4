#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "agents/hooks/protocol.h"

/// The "hooks" of Claude Code's settings, and of Codex's. Both functions throw the Error `bad-file`, whose
/// message is the end of a sentence.
namespace wi {

/// Either agent waits so long for a hook that does not say, and then lets the call through.
constexpr std::int64_t kDefaultHookSeconds = 600;

/// The text of a settings file with our hooks running `command` at `events` or, unless it `installs`, at none
/// of them. All else keeps its order and its value, and the file its indent and line ends.
std::string with_our_hooks(const std::string& settings, const std::string& command,
                           const std::set<HookEvent>& events, bool installs);

/// The shortest timeout of our hooks before a tool call, if it has any.
std::optional<double> seconds_for_our_tool_hook(const std::string& settings, const std::string& command);

}  // namespace wi
