#include "features/hooks/install.h"

#include <fmt/format.h>

#include <algorithm>

#include "agents/hooks/settings_file.h"
#include "agents/registry.h"
#include "app/own_command.h"
#include "app/parameters.h"
#include "base/process/platform.h"

namespace wi::hooks {
namespace {

std::set<HookEvent> events_in(const Parameters& parameters, const HookFiles& files) {
  using enum HookEvent;
  const std::optional<std::size_t> only =
      parameters.choice("only", {"checkpoints", "breakpoints", "approvals"});
  std::set<HookEvent> events;
  if (!only || only == 0) {
    events = {SessionStart, Stop, PreCompact};
    events.insert(files.abrupt_endings.begin(), files.abrupt_endings.end());
  }
  if (!only || only == 1) events.insert(PreToolUse);
  if (!only || only == 2) events.insert(PermissionRequest);
  return events;
}

HookSetup edit_hooks(Service& service, const Parameters& parameters, bool installs) {
  const std::shared_ptr<const Agent> agent = agent_named_in(service, parameters);
  const std::string_view name = agent->name();
  const HookFiles& files = agent->traits().hook_files;
  const std::set<HookEvent> events = events_in(parameters, files);
  if (files.user_file.empty())
    throw Error(ErrorKind::BadInput, "wrong-usage",
                fmt::format("{} has no hooks to install. {}", name, files.advice));

  // A settings file may be a link, and then its target is the file to edit.
  const Path file =
      resolved_path(parameters.flag("project", false) ? platform::absolute_path(files.project_file)
                                                      : agent->home() / files.user_file);
  const std::optional<DirEntryHandle> existing =
      DirEntryHandle::find(file.parent_path(), file.filename().native());
  FileChange change{file.filename(), existing ? read_text_file(*existing) : std::nullopt};
  try {
    change.after = with_our_hooks(change.before.value_or(""), hook_command(service, name), events, installs);
  } catch (const Error& error) {
    throw Error(error.kind(), error.code(),
                fmt::format("{} is left as it is: {}.", file.string(), error.what()));
  }

  HookSetup setup{{!parameters.flag("force", false), file.parent_path()},
                  installs ? files.advice : "",
                  installs && events.contains(HookEvent::Stop)};
  if (change.after == change.before.value_or("")) return setup;
  if (!setup.changes.is_preview && !change.apply_at(DirEntryHandle::make(file.parent_path(), change.name))) {
    throw Error(ErrorKind::Conflict, "file-changed",
                fmt::format("{} has just been changed by something else. Try again.", file.string()));
  }
  setup.changes.files.push_back(std::move(change));
  return setup;
}

}  // namespace

std::shared_ptr<const Agent> agent_named_in(Service& service, const Parameters& parameters) {
  const std::shared_ptr<History> history = service.history();
  const std::string_view name = parameters.text("agent") ? agent_parameter(parameters) : default_hook_agent();
  return *std::ranges::find(history->agents(), name, &Agent::name);
}

std::string hook_command(const Service& service, std::string_view agent) {
  return own_command(service, fmt::format("hook --agent {}", agent));
}

HookSetup install_hook(Service& service, const Parameters& parameters) {
  return edit_hooks(service, parameters, /*installs=*/true);
}

HookSetup uninstall_hook(Service& service, const Parameters& parameters) {
  return edit_hooks(service, parameters, /*installs=*/false);
}

}  // namespace wi::hooks
