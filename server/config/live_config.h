#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "config/settings.h"

namespace wi {

/// A snapshot of the settings in force, and of the state of the file that they came from.
struct Config {
  Settings settings;
  Path file;
  bool file_exists = false;
  std::vector<Warning> warnings;
  /// If it is set, it says why the file's current content is not in force.
  std::optional<std::string> error;

  /// A hook reads the file afresh, and denies every call if it is broken and seems to hold rules. This
  /// returns the reason that it would give, or an empty string.
  std::string why_rules_are_unreadable() const;
};

Path default_config_file();

enum class IfBroken : std::uint8_t {
  Throw,
  /// Commands that must answer an agent even so use this. `Config::error` says what is wrong.
  ReadPartially,
};

/// Holds the settings in force, and reloads them when the config file is edited. Flags override the file,
/// which overrides the defaults.
class LiveConfig {
 public:
  /// If `file` is unset, this uses `default_config_file()`, which need not exist. Throws `bad-config`.
  LiveConfig(const std::optional<Path>& file, SettingOverrides flags, IfBroken if_broken = IfBroken::Throw);

  /// Any thread may call this.
  std::shared_ptr<const Config> current() const;

  const SettingOverrides& flags() const { return flags_; }

  /// Call this from one thread, a few times a second. A change is applied once the file has stayed the same
  /// from one call to the next, since editors empty or remove a file while saving it.
  void poll();

 private:
  Config load(bool must_exist) const;
  void adopt(Config config);

  Path file_;
  SettingOverrides flags_;
  std::optional<FileStatus> loaded_;
  std::optional<FileStatus> last_seen_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Config> current_;
};

}  // namespace wi
