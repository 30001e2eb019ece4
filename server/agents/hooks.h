#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.h"

/// Claude Code's protocol for hooks, which Codex has taken over.
namespace wi {

enum class HookEvent : std::uint8_t { SessionStart, Stop, PreCompact, Other };

struct HookCall {
  HookEvent event = HookEvent::Other;
  std::string session_id;
  std::string log;
  std::string cwd;
  bool is_resumed = false;  ///< At a start: it has its conversation still.
  std::string last_reply;   ///< At a stop. The log may not have it yet.
};

/// Throws `bad-input`.
HookCall read_hook_call(std::string_view input);

/// Both let the agent go on.
Json hook_answer_with_context(std::string_view for_model);
Json hook_answer_with_message(std::string_view for_user);

/// The text of a settings file with our hooks running `command` or, unless it `installs`, with none of ours.
/// All else keeps its order and its value, and the file its indent and line ends. Throws the Error
/// `bad-file`, whose message is the end of a sentence.
std::string with_our_hooks(const std::string& settings, const std::string& command, bool installs);

}  // namespace wi
