#include "app/own_command.h"

#include <fmt/format.h>

#include "base/process/platform.h"
#include "base/text/shell_words.h"
#include "config/config_file.h"

namespace wi {

std::string own_command(const Service& service, std::string_view words) {
  std::string command = fmt::format("{} {}", shell_quote(platform::executable_path()), words);
  const auto pass_on = [&](std::string_view flag, const std::string& value) {
    command += fmt::format(" {} {}", flag, shell_quote(value));
  };
  const Path config_file = service.config()->file;
  const SettingOverrides& flags = service.flags();
  if (config_file != default_config_file()) pass_on("--config", config_file);
  if (flags.state_dir) pass_on("--state-dir", *flags.state_dir);
  for (const auto& [owner, folder] : flags.session_dirs)
    pass_on("--session-dir", owner + '=' + folder.string());
  return command;
}

}  // namespace wi
