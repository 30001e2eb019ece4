#include "config/live_config.h"

#include <fmt/format.h>

#include <utility>

#include "base/log.h"
#include "base/process/platform.h"
#include "config/config_file.h"
#include "config/partial_config.h"

namespace wi {

Path default_config_file() {
  return platform::config_home() / "workspace-inspector" / "config.json";
}

std::string Config::why_rules_are_unreadable() const {
  if (!error) return "";
  try {
    read_config_file(file);
    return "";
  } catch (const Error& cause) {
    return read_partial_config(file, cause.what()).applied_to({}).breakpoints.unreadable_rules_reason;
  }
}

LiveConfig::LiveConfig(const std::optional<Path>& file, SettingOverrides flags, IfBroken if_broken)
    : file_(file ? *file : default_config_file()),
      flags_(std::move(flags)),
      loaded_(status_of(file_)),
      last_seen_(loaded_) {
  try {
    adopt(load(/*must_exist=*/file.has_value()));
  } catch (const Error& error) {
    if (if_broken == IfBroken::Throw) throw;
    const Settings partial = read_partial_config(file_, error.what()).applied_to(Settings::defaults());
    adopt({flags_.applied_to(partial),
           file_,
           loaded_.has_value(),
           {{error.code(), error.what()}},
           error.what()});
  }
}

std::shared_ptr<const Config> LiveConfig::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

void LiveConfig::poll() {
  const std::optional<FileStatus> status = status_of(file_);
  const bool is_steady = std::exchange(last_seen_, status) == status;
  if (!is_steady || std::exchange(loaded_, status) == status) return;

  try {
    Config config = load(/*must_exist=*/true);
    // The file was written again meanwhile, so a later call will load it.
    if (status_of(file_) != status) return;
    // A file is empty during a slow save, which must not reset the port and the roots.
    if (status && status->size == 0) throw bad_config(file_, "it is empty. For the defaults, save {}");
    adopt(std::move(config));
    log::info(fmt::format("Reloaded {}", file_.string()));
  } catch (const Error& error) {
    const std::string message = fmt::format("{}. The last good settings stay in force.", error.what());
    adopt({.settings = current()->settings,
           .file = file_,
           .file_exists = status.has_value(),
           .warnings = {{error.code(), message}},
           .error = message});
  }
}

Config LiveConfig::load(bool must_exist) const {
  Config config{.file = file_, .file_exists = loaded_.has_value()};
  ConfigFile read = config.file_exists || must_exist ? read_config_file(file_) : ConfigFile();
  config.settings = flags_.applied_to(read.overrides.applied_to(Settings::defaults()));
  config.warnings = std::move(read.warnings);
  const auto expect_folder = [&](std::string_view key, const Path& path) {
    if (is_folder(path)) return;
    config.warnings.push_back(
        {"missing-folder", fmt::format("{}, in {}, is not a folder.", path.string(), key)});
  };
  for (const Path& root : config.settings.roots) expect_folder("roots", root);
  // Folders from flags are not checked, since the plugin names DSH's folder before the first session creates
  // it.
  for (const auto& [agent, folder] : read.overrides.session_dirs) expect_folder("sessionDirs", folder);
  return config;
}

void LiveConfig::adopt(Config config) {
  for (const Warning& warning : config.warnings) log::warning(warning.message);
  const std::scoped_lock lock(mutex_);
  current_ = std::make_shared<const Config>(std::move(config));
}

}  // namespace wi
