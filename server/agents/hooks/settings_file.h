#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "agents/hooks/protocol.h"

/// These functions read and edit the "hooks" in Claude Code's and Codex's settings. Both throw `bad-file`,
/// with a message that is the end of a sentence.
namespace wi {

/// Both agents wait this long for a hook that sets no timeout, and then let the call through.
constexpr std::int64_t kDefaultHookSeconds = 600;

/// Returns the text of a settings file with our hooks running `command` at `events` or, if `installs` is
/// false, with our hooks removed from `events`. Other settings keep their order and values, and the file
/// keeps its indentation and line endings.
std::string with_our_hooks(const std::string& settings, const std::string& command,
                           const std::set<HookEvent>& events, bool installs);

/// What one settings file says about our hooks before tool calls.
struct ToolHooks {
  std::vector<std::string> our_commands;
  std::optional<double> shortest_seconds;  ///< It is the shortest of their timeouts.
  std::optional<bool> are_all_disabled;    ///< It is set if the file has `disableAllHooks`.
};

ToolHooks read_tool_hooks(const std::string& settings, const std::string& command);

}  // namespace wi
