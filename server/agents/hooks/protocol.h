#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/json.h"

/// A hook is a command that an agent runs at certain moments, such as before a tool call. agents/hooks/ holds
/// the formats involved: this file has the JSON that a hook reads and answers with, and settings_file.h
/// installs hooks. The protocol is Claude Code's. Codex has adopted it, and our plugin speaks it for DSH.
namespace wi {

enum class HookEvent : std::uint8_t {
  SessionStart,
  Stop,
  PreCompact,
  PreToolUse,
  PermissionRequest,
  Notification,
  StopFailure,  ///< An error ended the turn, as a usage limit does.
  Interrupt,
  SessionEnd,
  Other
};

/// The names are in the order of `HookEvent`.
inline constexpr auto kHookEventNames =
    std::to_array<std::string_view>({"SessionStart", "Stop", "PreCompact", "PreToolUse", "PermissionRequest",
                                     "Notification", "StopFailure", "Interrupt", "SessionEnd"});

/// What an agent passes to a hook on standard input.
struct HookInput {
  HookEvent event = HookEvent::Other;
  std::string session_id;
  std::string subagent_id;
  std::string turn_id;
  std::string log;
  std::string cwd;
  bool is_resumed = false;  ///< True at `SessionStart` if the session still has its conversation.
  std::string last_reply;   ///< It is set at `Stop`, when the log may not have the reply yet.
  std::string tool;
  std::string arguments;  ///< The tool's arguments, as JSON.
  std::string call_id;
  std::optional<std::int64_t> context_window;
  /// It is set at a `Notification` that says that the agent is asking the person something.
  std::string prompt_notice;
  bool is_question = false;  ///< True if that notice is about a question, and not about a tool's approval.
  /// Only our plugin sets this, as `report_progress`. It then gets lines of JSON before the answer.
  bool wants_progress = false;
};

/// Throws `bad-input`.
HookInput read_hook_input(std::string_view input);

/// An answer with context or with a message lets the agent go on.
Json hook_answer_with_context(std::string_view for_model);
Json hook_answer_with_message(std::string_view for_user);

Json hook_answer_denying(std::string_view reason);
/// Stops the turn and also denies the tool call, which would otherwise still run.
Json hook_answer_stopping(std::string_view reason);

}  // namespace wi
