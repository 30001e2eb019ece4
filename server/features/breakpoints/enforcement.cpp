#include "features/breakpoints/enforcement.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "agents/hooks/settings_file.h"
#include "app/common_json.h"
#include "app/formatting.h"
#include "app/open_sessions.h"
#include "base/calendar.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/shell_script.h"

namespace wi::breakpoints {
namespace {

Path call_mark(const Path& state_folder, std::string_view agent) {
  return state_folder / fmt::format("asked-{}", agent);
}

/// A program that is named without a folder is found on the agent's PATH, which may not be ours.
bool is_program_missing(const std::string& command) {
  const std::vector<ShellCommand> commands =
      commands_in_script(command).value_or(std::vector<ShellCommand>());
  if (commands.empty() || commands.front().words.empty()) return false;
  const std::string& program = commands.front().words.front();
  return (Path(program).is_absolute() || program.starts_with("~/")) &&
         !status_of(platform::absolute_path(program)).value_or(FileStatus{}).is_executable;
}

/// Later files are nearer to the project, and overrule earlier ones.
void read_hook_settings(const Agent& agent, const Path& project, Enforcement& found) {
  using enum Enforcement::State;
  const HookFiles& files = agent.traits().hook_files;
  std::optional<Path> disabled_in;
  found.file = agent.home() / files.user_file;
  found.command = fmt::format("workspace-inspector hook install {} --force", agent.name());
  for (const Path& file :
       {agent.home() / files.user_file, project / files.team_file, project / files.project_file}) {
    if (!is_ordinary_file(file)) continue;
    try {
      const ToolHooks hooks = read_tool_hooks(InputFile(file).read_at(0, limits::kEditedFileBytes),
                                              platform::executable_path().native() + " hook");
      if (hooks.are_all_disabled) disabled_in = *hooks.are_all_disabled ? std::optional(file) : std::nullopt;
      if (hooks.our_commands.empty() || found.state == Hooked) continue;
      found.state = std::ranges::all_of(hooks.our_commands, is_program_missing) ? ProgramMissing : Hooked;
      found.file = file;
    } catch (const std::runtime_error&) {
      if (found.state == NotHooked)
        found = {found.agent, found.is_used, BadSettings, found.last_asked_at, file};
    }
  }
  if (disabled_in) found = {found.agent, found.is_used, HooksDisabled, found.last_asked_at, *disabled_in};
}

}  // namespace

void note_hook_call(const Path& state_folder, std::string_view agent) {
  const Path mark = call_mark(state_folder, agent);
  try {
    if (!status_of(mark) && is_folder(state_folder)) create_private_file(mark, "");
    set_modified_time(mark, milliseconds_now());
  } catch (const std::system_error&) {
    return;  // It is only for display, and must not hold up a call.
  }
}

std::vector<Enforcement> check_enforcement(Service& service, const Path& project) {
  std::vector<Enforcement> all;
  for (const std::shared_ptr<History> history = service.history(); const auto& agent : history->agents()) {
    const AgentTraits& traits = agent->traits();
    if (!traits.has_plugin && traits.hook_files.user_file.empty()) continue;
    Enforcement found{
        .agent = agent->name(),
        .is_used = is_folder(agent->home()),
        .last_asked_at =
            status_of(call_mark(service.state_folder(), agent->name())).value_or(FileStatus{}).modified_ms()};
    if (!traits.has_plugin) {
      read_hook_settings(*agent, project, found);
    } else if (OpenSessions(service.state_folder()).has_publisher() || agent->is_plugin_installed()) {
      found.state = Enforcement::State::Hooked;
    } else {
      found.command = traits.plugin_install_command;
    }
    if (found.state == Enforcement::State::Hooked) found.command.clear();
    all.push_back(std::move(found));
  }
  return all;
}

Json enforcement_json(const Enforcement& enforcement) {
  constexpr auto kStates = std::to_array<std::string_view>(
      {"hooked", "not-hooked", "hooks-disabled", "program-missing", "bad-settings"});
  return Json::object({{"agent", enforcement.agent},
                       {"used", enforcement.is_used},
                       {"state", kStates.at(static_cast<std::size_t>(enforcement.state))},
                       {"lastAskedAt", time_or_null(enforcement.last_asked_at)},
                       {"file", text_or_null(enforcement.file)},
                       {"command", text_or_null(enforcement.command)},
                       {"message", enforcement_text(enforcement)}});
}

std::string enforcement_text(const Enforcement& enforcement) {
  const std::string asked = enforcement.last_asked_at == 0
                                ? "It has not asked yet."
                                : fmt::format("It last asked at {}.", local_time(enforcement.last_asked_at));
  switch (enforcement.state) {
    case Enforcement::State::Hooked: return "Hooked. " + asked;
    case Enforcement::State::NotHooked:
      return fmt::format("Not hooked, so no rule applies to it. Run `{}`.", enforcement.command);
    case Enforcement::State::HooksDisabled:
      return fmt::format(R"("disableAllHooks" in {} turns its hooks off, so no rule applies to it. {})",
                         enforcement.file, asked);
    case Enforcement::State::ProgramMissing:
      return fmt::format("The hook in {} names a program that is no longer there. Run `{}`. {}",
                         enforcement.file, enforcement.command, asked);
    case Enforcement::State::BadSettings: break;
  }
  return fmt::format("{} cannot be read as its settings, so it may not be hooked. {}", enforcement.file,
                     asked);
}

}  // namespace wi::breakpoints
