#include "agents/hooks/protocol.h"

#include <algorithm>

#include "agents/common/json_lines.h"
#include "base/text/text.h"

namespace wi {

HookInput read_hook_input(std::string_view input) {
  if (input.starts_with(kByteOrderMark)) input.remove_prefix(kByteOrderMark.size());
  HookInput call;
  const bool is_valid = read_json_text(input, [&](fields::Object& object) {
    const auto* const name =
        std::ranges::find(kHookEventNames, fields::text_or_empty(object, "hook_event_name"));
    call = {.event = static_cast<HookEvent>(name - kHookEventNames.begin()),
            .session_id = fields::text_or_empty(object, "session_id"),
            .subagent_id = fields::text_or_empty(object, "agent_id"),
            .turn_id = fields::text_or_empty(object, "turn_id"),
            .log = fields::text_or_empty(object, "transcript_path"),
            .cwd = fields::text_or_empty(object, "cwd"),
            .is_resumed = fields::text_or_empty(object, "source") == "resume",
            .last_reply = fields::text_or_empty(object, "last_assistant_message"),
            .tool = fields::text_or_empty(object, "tool_name"),
            .call_id = fields::text_or_empty(object, "tool_use_id"),
            .wants_progress = fields::is_true(object, "report_progress")};
    const std::string notification = fields::text_or_empty(object, "notification_type");
    call.is_question = notification == "elicitation_dialog";
    if (call.is_question || notification == "permission_prompt")
      call.prompt_notice = fields::text_or_empty(object, "message");
    if (std::optional<fields::Value> arguments = fields::find(object, "tool_input"))
      call.arguments = trim(arguments->raw_json().value());
    if (std::optional<fields::Object> context = fields::object_if_any(object, "context_window"))
      call.context_window = fields::optional_count(*context, "context_window_size");
  });
  if (is_valid) return call;
  throw Error(ErrorKind::BadInput, "bad-input",
              "Standard input must be the JSON that an agent gives a hook.");
}

Json hook_answer_with_context(std::string_view for_model) {
  return Json::object({{"hookSpecificOutput", Json::object({{"hookEventName", "SessionStart"},
                                                            {"additionalContext", for_model}})}});
}

Json hook_answer_with_message(std::string_view for_user) {
  return Json::object({{"systemMessage", for_user}});
}

Json hook_answer_denying(std::string_view reason) {
  return Json::object({{"hookSpecificOutput", Json::object({{"hookEventName", "PreToolUse"},
                                                            {"permissionDecision", "deny"},
                                                            {"permissionDecisionReason", reason}})}});
}

Json hook_answer_stopping(std::string_view reason) {
  return hook_answer_denying(reason).with({{"continue", false}, {"stopReason", reason}});
}

}  // namespace wi
