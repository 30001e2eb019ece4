#include "api/hooks.h"

#include <fmt/format.h>

#include "agents/hooks.h"
#include "api/checkpoints.h"
#include "api/gatekeeping.h"
#include "api/hook_setup.h"
#include "api/sessions.h"

namespace wi::api {
namespace {

/// An agent may be started in the home folder, which is no workspace.
void save_for_hook(Service& service, const HookCall& call) {
  SessionFamily family =
      read_family(service, status_of(call.log) ? call.log : call.session_id, checkpoints::kForFacts);
  if (!call.last_reply.empty()) family.session.records.thread.apply({.what = event::Reply{call.last_reply}});
  // The hook's own folder follows the agent's `cd`.
  const Path began_in = family.session.summary.about.cwd.value_or("");
  if (const std::optional<Boundary> root = service.root_at(status_of(began_in) ? began_in : Path(call.cwd))) {
    save_automatically(service, {checkpoints::Notebook(*root), checkpoints::Facts(family)});
  }
}

Json hand_off_for_hook(Service& service, const HookCall& call) {
  const std::optional<Boundary> root = call.is_resumed ? std::nullopt : service.root_at(call.cwd);
  if (!root) return Json::object({});
  const checkpoints::Contents contents{checkpoints::Notebook(*root)};
  if (contents.is_empty()) return Json::object({});
  const int budget = service.config()->settings.checkpoints.hand_off_tokens;
  return hook_answer_with_context(checkpoints::write_hand_off(contents, budget).text);
}

Json answer_for(const breakpoints::Ruling& ruling, bool can_end_turn) {
  using enum breakpoints::Ruling::Kind;
  // To allow it in words would pass over the agent's own permissions.
  if (ruling.kind == Go) return Json::object({});
  return ruling.kind == Stop && can_end_turn ? hook_answer_stopping(ruling.reason)
                                             : hook_answer_denying(ruling.reason);
}

Json trouble_for_user(std::string_view trouble) {
  return hook_answer_with_message(fmt::format("Workspace Inspector: {}", trouble));
}

}  // namespace

Json answer_hook(Service& service, const Parameters& parameters, std::string_view input) {
  const HookCall call = read_hook_call(input);
  const std::shared_ptr<const Config> config = service.config();
  if (call.event == HookEvent::PreToolUse) {
    const std::shared_ptr<const Agent> agent = agent_named_in(service, parameters);
    return answer_for(judge_tool_call(service, *agent, call, hook_command(service, agent->name())),
                      agent->traits().hook_files.can_end_turn);
  }
  if (config->error) return trouble_for_user(*config->error);
  try {
    if (call.event == HookEvent::SessionStart) return hand_off_for_hook(service, call);
    if (call.event == HookEvent::Stop || call.event == HookEvent::PreCompact) save_for_hook(service, call);
    return Json::object({});
  } catch (const std::exception& error) {
    return trouble_for_user(error.what());
  }
}

Json answer_hook_in_trouble(const Settings& settings, const Error& error) {
  const breakpoints::Ruling ruling =
      breakpoints::ruling_in_trouble(settings.state_dir, settings.breakpoints, error.what());
  return ruling.kind == breakpoints::Ruling::Kind::Go ? trouble_for_user(error.what())
                                                      : answer_for(ruling, /*can_end_turn=*/false);
}

}  // namespace wi::api
