#include "config/settings.h"

#include "base/desktop.h"
#include "base/platform.h"

namespace wi {

Settings Settings::defaults() {
  return {.open_command = desktop::default_opener(),
          .state_dir = platform::state_home() / "workspace-inspector"};
}

Settings SettingChoices::applied_to(Settings settings) const {
  settings.port = port.value_or(settings.port);
  settings.max_entries_per_dir = max_entries_per_dir.value_or(settings.max_entries_per_dir);
  settings.roots.insert(settings.roots.end(), roots.begin(), roots.end());
  if (!open_command.empty()) settings.open_command = open_command;
  settings.state_dir = state_dir.value_or(settings.state_dir);
  for (const auto& [agent, folder] : session_dirs) settings.session_dirs[agent] = folder;
  settings.prices = prices.value_or(settings.prices);
  settings.secret_files = secret_files.value_or(settings.secret_files);
  settings.idle_minutes = idle_minutes.value_or(settings.idle_minutes);
  settings.context_windows = context_windows.value_or(settings.context_windows);
  settings.checkpoints.is_automatic = auto_checkpoint.value_or(settings.checkpoints.is_automatic);
  for (const auto& [setting, number] : checkpoint_numbers) settings.checkpoints.*setting = number;
  settings.breakpoints = breakpoints.value_or(settings.breakpoints);
  return settings;
}

}  // namespace wi
