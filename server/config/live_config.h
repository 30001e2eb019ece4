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

struct Config {
  Settings settings;
  Path file;
  bool file_exists = false;
  std::vector<Warning> warnings;
  std::optional<std::string> error;  ///< Why the file, as it is now, is not in force.
};

Path default_config_file();

enum class IfBroken : std::uint8_t {
  Throw,
  ReadPartially,  ///< For what must answer an agent all the same. `Config::error` says what is wrong.
};

/// The settings in force: defaults, then the config file, then flags. Follows the file as it is edited.
class LiveConfig {
 public:
  /// With no `file`, it is the one in the usual place, which need not exist. Throws the Error `bad-config`.
  LiveConfig(const std::optional<Path>& file, SettingOverrides flags, IfBroken if_broken = IfBroken::Throw);

  /// For any thread.
  std::shared_ptr<const Config> current() const;

  const SettingOverrides& flags() const { return flags_; }

  /// For one thread, a few times a second. A change is taken once the file has stayed the same from one call
  /// to the next, since editors empty or remove a file on the way to saving it.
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
