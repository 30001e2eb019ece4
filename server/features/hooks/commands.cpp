#include <fmt/format.h>

#include "base/limits.h"
#include "base/process/platform.h"
#include "cli/file_edits_text.h"
#include "features/hooks/answer.h"
#include "features/hooks/feature.h"
#include "features/hooks/install.h"

namespace wi::hooks {
namespace {

std::string setup_output(const HookSetup& setup, const Invocation& invocation) {
  std::string text = file_edits_output(setup.changes, invocation.format);
  if (invocation.wants_json() || setup.changes.files.empty()) return text;
  if (setup.will_save_checkpoints)
    text +=
        "With these hooks each turn's end saves a checkpoint into its workspace. --only breakpoints leaves "
        "that out.\n";
  const std::string_view next =
      setup.changes.is_preview ? "Nothing was changed: add --force to do it." : setup.advice;
  return next.empty() ? text : fmt::format("{}{}\n", text, next);
}

std::string run_install(Invocation& invocation) {
  return setup_output(install_hook(invocation.service, invocation.parameters), invocation);
}

std::string run_uninstall(Invocation& invocation) {
  return setup_output(uninstall_hook(invocation.service, invocation.parameters), invocation);
}

void run_hook(const CommandLine& line) {
  const LiveConfig config = line.load_config(IfBroken::ReadPartially);
  Service service(config, SampleMode::Never);
  const std::string input = platform::read_standard_input(limits::kLogLineBytes);
  fmt::println("{}", answer_hook(service, line.parameters, input).text());
}

/// An agent lets a call through when its hook fails, so even an error must end in an answer.
void answer_after_error(const Error& error, const CommandLine& line) {
  Settings settings;
  try {
    settings = line.load_config(IfBroken::ReadPartially).current()->settings;
  } catch (const std::exception&) {
    settings = line.settings.applied_to({});
  }
  fmt::println("{}", answer_hook_after_error(settings, error).text());
}

}  // namespace

std::vector<Command> commands() {
  const std::vector<Option> options{
      {"agent", "agent", "AGENT", "claude or codex", Occurs::Required},
      {"--only", "only", "WHAT", "checkpoints, breakpoints or approvals; by default all"},
      {"--project", "project", nullptr, "In the current folder's settings, and not in the user's"},
      kForceOption};
  return {
      {.parent = HelpSection::Setup,
       .name = "hook",
       .help = "Answer an agent's hook, or install it",
       .example = "--agent claude < input.json",
       .options = {{"--agent", "agent", "NAME", "Who is calling: claude (the default), codex or dsh"}},
       .action = CustomAction(run_hook),
       .on_error = answer_after_error},
      {"hook", "install",
       "Have an agent keep checkpoints, heed breakpoints and report approvals that it waits for",
       "claude --force", options, run_install},
      {"hook", "uninstall", "Take our hooks out of an agent's settings", "claude --force", options,
       run_uninstall},
  };
}

}  // namespace wi::hooks
