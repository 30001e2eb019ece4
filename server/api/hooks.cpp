#include "api/hooks.h"

#include <fmt/format.h>

#include <algorithm>

#include "agents/hook_settings.h"
#include "agents/registry.h"
#include "api/checkpoints.h"
#include "api/filters.h"
#include "api/gatekeeping.h"
#include "api/sessions.h"
#include "base/platform.h"
#include "base/process.h"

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
  if (!root || checkpoints::Contents(checkpoints::Notebook(*root)).is_empty()) return Json::object({});
  return hook_answer_with_context(hand_off(service, {checkpoints::Notebook(*root)}, {}).text);
}

std::string hook_command(const Config& config, std::string_view agent) {
  const std::string command = fmt::format("{} hook --agent {}", quoted_word(platform::own_program()), agent);
  return config.file == platform::config_home() / "workspace-inspector" / "config.json"
             ? command
             : command + " --config " + quoted_word(config.file);
}

std::shared_ptr<const Agent> agent_named_in(Service& service, const Parameters& parameters) {
  const std::shared_ptr<History> history = service.history();
  const std::string_view name = parameters.text("agent") ? agent_in(parameters) : usual_hook_caller();
  return *std::ranges::find(history->agents(), name, &Agent::name);
}

std::set<HookEvent> events_in(const Parameters& parameters) {
  using enum HookEvent;
  const std::optional<std::size_t> only = parameters.choice("only", {"checkpoints", "breakpoints"});
  if (!only) return {SessionStart, Stop, PreCompact, PreToolUse};
  return only == 0 ? std::set{SessionStart, Stop, PreCompact} : std::set{PreToolUse};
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

HookSetup edit_hooks(Service& service, const Parameters& parameters, bool installs) {
  const std::shared_ptr<const Agent> agent = agent_named_in(service, parameters);
  const std::string_view name = agent->name();
  const std::set<HookEvent> events = events_in(parameters);
  const HookFiles& files = agent->traits().hook_files;
  if (files.of_user.empty())
    throw Error(Fault::BadInput, "wrong-usage",
                fmt::format("{} has no hooks to install. {}", name, files.advice));

  // People keep their settings behind links.
  const Path file =
      resolved_path(parameters.flag("project", false) ? platform::absolute_path(files.of_project)
                                                      : agent->home() / files.of_user);
  const std::optional<Spot> existing = Spot::find(file.parent_path(), file.filename().native());
  FileChange change{file.filename(), existing ? read_text_file(*existing) : std::nullopt};
  try {
    change.after =
        with_our_hooks(change.before.value_or(""), hook_command(*service.config(), name), events, installs);
  } catch (const Error& error) {
    throw Error(error.fault(), error.code(),
                fmt::format("{} is left as it is: {}.", file.string(), error.what()));
  }

  HookSetup setup{{!parameters.flag("force", false), file.parent_path()},
                  installs ? files.advice : "",
                  installs && events.contains(HookEvent::Stop)};
  if (change.after == change.before.value_or("")) return setup;
  if (!setup.changes.is_preview && !change.apply_at(Spot::make(file.parent_path(), change.name))) {
    throw Error(Fault::Conflict, "file-changed",
                fmt::format("{} has just been changed by something else. Try again.", file.string()));
  }
  setup.changes.files.push_back(std::move(change));
  return setup;
}

}  // namespace

Json answer_hook(Service& service, const Parameters& parameters, std::string_view input) {
  const HookCall call = read_hook_call(input);
  const std::shared_ptr<const Config> config = service.config();
  if (call.event == HookEvent::PreToolUse) {
    const std::shared_ptr<const Agent> agent = agent_named_in(service, parameters);
    return answer_for(judge_tool_call(service, *agent, call, hook_command(*config, agent->name())),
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

HookSetup install_hook(Service& service, const Parameters& parameters) {
  return edit_hooks(service, parameters, /*installs=*/true);
}

HookSetup uninstall_hook(Service& service, const Parameters& parameters) {
  return edit_hooks(service, parameters, /*installs=*/false);
}

}  // namespace wi::api
