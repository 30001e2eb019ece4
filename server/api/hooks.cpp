#include "api/hooks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "agents/hooks.h"
#include "api/checkpoints.h"
#include "api/filters.h"
#include "api/sessions.h"
#include "base/platform.h"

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

/// Agents give a hook's command to a shell.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) != 0 ||
           std::string_view("_-./").find(static_cast<char>(each)) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char each : word) quoted += each == '\'' ? R"('\'')" : std::string(1, each);
  return quoted + '\'';
}

std::string hook_command(const Config& config, std::string_view agent) {
  const std::string command = fmt::format("{} hook --agent {}", shell_word(platform::own_program()), agent);
  return config.file == platform::config_home() / "workspace-inspector" / "config.json"
             ? command
             : command + " --config " + shell_word(config.file);
}

HookSetup edit_hooks(Service& service, const Parameters& parameters, bool installs) {
  const std::string_view name = agent_in(parameters);
  const std::shared_ptr<History> history = service.history();
  const auto agent = std::ranges::find(history->agents(), name, &Agent::name);
  if (agent == history->agents().end()) throw bad_parameter("agent", "an agent's name", name);
  const HookFiles& files = (*agent)->traits().hook_files;
  if (files.of_user.empty())
    throw Error(Fault::BadInput, "wrong-usage",
                fmt::format("{} has no hooks to install. {}", name, files.advice));

  // People keep their settings behind links.
  const Path file = std::filesystem::weakly_canonical(parameters.flag("project", false)
                                                          ? platform::absolute_path(files.of_project)
                                                          : (*agent)->home() / files.of_user);
  const std::optional<Spot> existing = Spot::find(file.parent_path(), file.filename().native());
  FileChange change{file.filename(), existing ? read_text_file(*existing) : std::nullopt};
  try {
    change.after =
        with_our_hooks(change.before.value_or(""), hook_command(*service.config(), name), installs);
  } catch (const Error& error) {
    throw Error(error.fault(), error.code(),
                fmt::format("{} is left as it is: {}.", file.string(), error.what()));
  }

  HookSetup setup{{!parameters.flag("force", false), file.parent_path()}, installs ? files.advice : ""};
  if (change.after == change.before.value_or("")) return setup;
  if (!setup.changes.is_preview && !change.apply_at(Spot::make(file.parent_path(), change.name))) {
    throw Error(Fault::Conflict, "file-changed",
                fmt::format("{} has just been changed by something else. Try again.", file.string()));
  }
  setup.changes.files.push_back(std::move(change));
  return setup;
}

}  // namespace

Json answer_hook(Service& service, std::string_view input) {
  const HookCall call = read_hook_call(input);
  if (call.event == HookEvent::SessionStart) return hand_off_for_hook(service, call);
  if (call.event == HookEvent::Stop || call.event == HookEvent::PreCompact) save_for_hook(service, call);
  return Json::object({});
}

HookSetup install_hook(Service& service, const Parameters& parameters) {
  return edit_hooks(service, parameters, /*installs=*/true);
}

HookSetup uninstall_hook(Service& service, const Parameters& parameters) {
  return edit_hooks(service, parameters, /*installs=*/false);
}

}  // namespace wi::api
