#include "features/hooks/answer.h"

#include <fmt/format.h>

#include <cstdio>

#include "agents/hooks/protocol.h"
#include "app/session_lookup.h"
#include "features/breakpoints/tool_calls.h"
#include "features/checkpoints/operations.h"
#include "features/hooks/install.h"

namespace wi::hooks {
namespace {

/// An agent may be started in the home folder, which is no workspace.
void save_for_hook(Service& service, const HookCall& call) {
  SessionFamily family =
      find_session_or_log(service, status_of(call.log) ? call.log : call.session_id, checkpoints::kForFacts);
  if (!call.last_reply.empty())
    family.session.records.hand_off.apply({.what = event::Reply{call.last_reply}});
  // The hook's own folder follows the agent's `cd`.
  const Path began_in = family.session.summary.about.cwd.value_or("");
  if (const std::optional<RootFolder> root =
          service.root_at(status_of(began_in) ? began_in : Path(call.cwd))) {
    checkpoints::save_automatically(service,
                                    {checkpoints::CheckpointFiles(*root), checkpoints::SessionFacts(family)});
  }
}

Json hand_off_for_hook(Service& service, const HookCall& call) {
  const std::optional<RootFolder> root = call.is_resumed ? std::nullopt : service.root_at(call.cwd);
  if (!root) return Json::object({});
  const checkpoints::Contents contents{checkpoints::CheckpointFiles(*root)};
  if (contents.is_empty()) return Json::object({});
  const int budget = service.config()->settings.checkpoints.hand_off_tokens;
  return hook_answer_with_context(checkpoints::write_hand_off(contents, budget).text);
}

/// Each line is flushed, since the caller acts on it while the answer is still to come.
void print_progress_as_json(const breakpoints::CheckProgress& progress) {
  const Json line = progress.held_hit ? Json::object({{"progress", "paused"}, {"hit", *progress.held_hit}})
                                      : Json::object({{"progress", "armed"}});
  std::puts(line.text().c_str());
  std::fflush(stdout);
}

Json answer_for(const breakpoints::Decision& decision, bool can_end_turn) {
  using enum breakpoints::Decision::Kind;
  // To allow it in words would pass over the agent's own permissions.
  if (decision.kind == Go) return Json::object({});
  return decision.kind == Stop && can_end_turn ? hook_answer_stopping(decision.reason)
                                               : hook_answer_denying(decision.reason);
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
    return answer_for(breakpoints::check_tool_call(
                          service, *agent, call, hook_command(service, agent->name()),
                          call.wants_progress ? print_progress_as_json : breakpoints::print_progress),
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
  const breakpoints::Decision decision =
      breakpoints::decide_after_error(settings.state_dir, settings.breakpoints, error.what());
  return decision.kind == breakpoints::Decision::Kind::Go ? trouble_for_user(error.what())
                                                          : answer_for(decision, /*can_end_turn=*/false);
}

}  // namespace wi::hooks
