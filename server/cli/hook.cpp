#include <fmt/format.h>

#include "api/hook_setup.h"
#include "api/hooks.h"
#include "base/limits.h"
#include "base/platform.h"
#include "cli/changes.h"
#include "cli/query_commands.h"

namespace wi::cli {
namespace {

std::string tell_setup(const api::HookSetup& setup, const Invocation& invocation) {
  std::string text = tell_changes(setup.changes, invocation.format);
  if (invocation.format == Format::Json || setup.changes.files.empty()) return text;
  if (setup.will_save)
    text +=
        "With these hooks each turn's end saves a checkpoint into its workspace. --only breakpoints leaves "
        "that out.\n";
  const std::string_view next =
      setup.changes.is_preview ? "Nothing was changed: add --force to do it." : setup.advice;
  return next.empty() ? text : fmt::format("{}{}\n", text, next);
}

std::string install(Invocation& invocation) {
  return tell_setup(api::install_hook(invocation.service, invocation.parameters), invocation);
}

std::string uninstall(Invocation& invocation) {
  return tell_setup(api::uninstall_hook(invocation.service, invocation.parameters), invocation);
}

}  // namespace

void answer_hook(const LiveConfig& config, const api::Parameters& parameters) {
  api::Service service(config, api::SampleMode::Never);
  fmt::print(
      "{}\n",
      api::answer_hook(service, parameters, platform::read_standard_input(limits::kLogLineBytes)).text());
}

void answer_hook_with(const Error& error, const std::optional<Path>& config_file,
                      const SettingChoices& flags) {
  Settings settings;
  try {
    settings = LiveConfig(config_file, flags, IfBroken::Salvage).current()->settings;
  } catch (const std::exception&) {
    settings = flags.applied_to({});
  }
  fmt::print("{}\n", api::answer_hook_in_trouble(settings, error).text());
}

std::vector<QueryCommand> hook_commands() {
  const std::vector<Option> options{
      {"agent", "agent", "AGENT", "claude or codex", Need::Required},
      {"--only", "only", "WHAT", "checkpoints or breakpoints; by default both"},
      {"--project", "project", nullptr, "In the current folder's settings, and not in the user's"},
      kForceOption};
  return {{"hook", "install", "Have an agent keep checkpoints, and heed breakpoints", "claude --force",
           options, install},
          {"hook", "uninstall", "Take our hooks out of an agent's settings", "claude --force", options,
           uninstall}};
}

}  // namespace wi::cli
