#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/json.h"

/// Claude Code's protocol for hooks, which Codex has taken over, and which our plugin speaks for DSH.
namespace wi {

enum class HookEvent : std::uint8_t { SessionStart, Stop, PreCompact, PreToolUse, Other };

/// In the order of `HookEvent`.
inline constexpr auto kHookEventNames =
    std::to_array<std::string_view>({"SessionStart", "Stop", "PreCompact", "PreToolUse"});

struct HookCall {
  HookEvent event = HookEvent::Other;
  std::string session_id;
  std::string subagent_id;
  std::string turn_id;
  std::string log;
  std::string cwd;
  bool is_resumed = false;  ///< At a start: it has its conversation still.
  std::string last_reply;   ///< At a stop. The log may not have it yet.
  std::string tool;
  std::string arguments;  ///< JSON.
  std::string call_id;
  std::optional<std::int64_t> context_window;
  /// Only our plugin sets this, as `report_progress`. It then gets lines of JSON before the answer.
  bool wants_progress = false;
};

/// Throws `bad-input`.
HookCall read_hook_call(std::string_view input);

/// Both let the agent go on.
Json hook_answer_with_context(std::string_view for_model);
Json hook_answer_with_message(std::string_view for_user);

Json hook_answer_denying(std::string_view reason);
/// It denies the call as well, which would otherwise still run.
Json hook_answer_stopping(std::string_view reason);

}  // namespace wi
