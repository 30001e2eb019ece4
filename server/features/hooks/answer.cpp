#include "features/hooks/answer.h"

#include <fmt/format.h>

#include <cstdio>

#include "agents/hooks/protocol.h"
#include "app/session_lookup.h"
#include "base/text/text.h"
#include "features/breakpoints/check.h"
#include "features/breakpoints/hits.h"
#include "features/checkpoints/operations.h"
#include "features/checkpoints/resume.h"
#include "features/hooks/install.h"
#include "history/archive/approval_requests.h"

namespace wi::hooks {
namespace {

/// Saves nothing if the session's folder is not a workspace, as when the agent was started in the home
/// folder.
void save_checkpoint_for_hook(Service& service, const HookInput& hook) {
  SessionFamily family = find_hook_session(service, hook.session_id, hook.log, checkpoints::kForFacts);
  if (hook.event == HookEvent::Stop && !hook.last_reply.empty())
    family.session.records.hand_off.apply({.what = event::Reply{hook.last_reply}});
  // The folder in the hook's input follows the agent's `cd`, so the session's first folder is preferred.
  const Path began_in = family.session.summary.about.cwd.value_or("");
  if (const std::optional<RootFolder> root =
          service.root_at(status_of(began_in) ? began_in : Path(hook.cwd))) {
    checkpoints::save_automatically(
        service, {checkpoints::CheckpointFiles(*root),
                  checkpoints::SessionFacts(family, service.config()->settings.redactor())});
  }
}

Json hand_off_for_hook(Service& service, const HookInput& hook) {
  const std::optional<RootFolder> root = hook.is_resumed ? std::nullopt : service.root_at(hook.cwd);
  if (!root) return Json::object({});
  if (checkpoints::Contents(checkpoints::CheckpointFiles(*root)).is_empty()) return Json::object({});
  return hook_answer_with_context(checkpoints::resume_checkpoint(service, *root, {}).hand_off.text);
}

/// The answer is left to the person. A notification follows the request that it is about, and says less.
void note_approval_request(Service& service, const Parameters& parameters, const HookInput& hook) {
  constexpr Time kNotificationLag = 60'000;
  const bool is_notification = hook.event == HookEvent::Notification;
  if (hook.session_id.empty() || (is_notification && hook.prompt_notice.empty())) return;
  const ApprovalRequest request{
      .agent = std::string(agent_named_in(service, parameters)->name()),
      .session_id = hook.session_id,
      .subagent_id = hook.subagent_id,
      .time = milliseconds_now(),
      .is_question = hook.is_question,
      .text = is_notification ? excerpt(hook.prompt_notice, kSubjectGraphemes)
                              : breakpoints::call_summary({.tool = hook.tool, .arguments = hook.arguments})};
  StateDatabase database(service.state_folder());
  const auto is_announced = [&](const ApprovalRequest& earlier) {
    return earlier.session_id == request.session_id && request.time - earlier.time < kNotificationLag;
  };
  if (is_notification && std::ranges::any_of(approval_requests_in(database), is_announced)) return;
  record_approval_request(database, request,
                          request.time - std::chrono::milliseconds(kLongestSilentTurn).count());
}

/// Each line is flushed, since the caller acts on it while the answer is still to come.
void print_progress_as_json(const breakpoints::CheckProgress& progress) {
  const Json line = progress.paused_hit
                        ? Json::object({{"progress", "paused"}, {"hit", *progress.paused_hit}})
                        : Json::object({{"progress", "armed"}});
  std::puts(line.text().c_str());
  std::fflush(stdout);
}

Json error_message_answer(std::string_view error_message) {
  return hook_answer_with_message(fmt::format("Workspace Inspector: {}", error_message));
}

Json answer_for(const breakpoints::CallDecision& decision, bool can_end_turn) {
  using enum breakpoints::CallDecision::Kind;
  // An explicit "allow" would bypass the agent's own permissions.
  if (decision.kind == Go)
    return decision.warning.empty() ? Json::object({}) : error_message_answer(decision.warning);
  return decision.kind == Stop && can_end_turn ? hook_answer_stopping(decision.reason)
                                               : hook_answer_denying(decision.reason);
}

}  // namespace

Json answer_hook(Service& service, const Parameters& parameters, std::string_view input) {
  const HookInput hook = read_hook_input(input);
  const std::shared_ptr<const Config> config = service.config();
  if (hook.event == HookEvent::PreToolUse) {
    const std::shared_ptr<const Agent> agent = agent_named_in(service, parameters);
    return answer_for(breakpoints::check_tool_call(
                          service, *agent, hook, hook_command(service, agent->name()),
                          hook.wants_progress ? print_progress_as_json : breakpoints::print_progress),
                      agent->traits().hook_files.can_end_turn);
  }
  const bool has_work_ended = hook.event == HookEvent::Stop || hook.event == HookEvent::StopFailure ||
                              hook.event == HookEvent::Interrupt || hook.event == HookEvent::SessionEnd;
  if (has_work_ended) breakpoints::note_turn_end(service, hook.session_id);
  if (config->error) return error_message_answer(*config->error);
  try {
    if (hook.event == HookEvent::SessionStart) return hand_off_for_hook(service, hook);
    if (hook.event == HookEvent::PermissionRequest || hook.event == HookEvent::Notification)
      note_approval_request(service, parameters, hook);
    // A session that was closed before its first prompt has no log.
    const bool has_no_log = hook.event == HookEvent::SessionEnd && !status_of(hook.log);
    if ((has_work_ended && !has_no_log) || hook.event == HookEvent::PreCompact)
      save_checkpoint_for_hook(service, hook);
    return Json::object({});
  } catch (const std::exception& error) {
    return error_message_answer(error.what());
  }
}

Json answer_hook_after_error(const Settings& settings, const Error& error) {
  const breakpoints::CallDecision decision =
      breakpoints::decide_after_error(settings.state_dir, settings.breakpoints, error.what());
  return decision.kind == breakpoints::CallDecision::Kind::Go ? error_message_answer(error.what())
                                                              : answer_for(decision, /*can_end_turn=*/false);
}

}  // namespace wi::hooks
