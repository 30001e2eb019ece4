#include <fmt/format.h>

#include "api/hooks.h"
#include "base/limits.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace wi::cli {

void answer_hook(const LiveConfig& config, const api::Parameters& parameters) {
  api::Service service(config, api::SampleMode::Never);
  fmt::print("{}\n",
             api::answer_hook(service, parameters, read_standard_input(limits::kLogLineBytes)).text());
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

}  // namespace wi::cli
