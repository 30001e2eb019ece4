#pragma once

#include <string_view>
#include <vector>

#include "base/error.h"
#include "config/settings.h"

namespace wi {

/// The settings that a config file sets, and the warnings about keys that were ignored.
struct ConfigFile {
  SettingOverrides overrides;
  std::vector<Warning> warnings;
};

/// Throws `bad-config`, whose message names the file, the line or key, and what is allowed.
ConfigFile read_config_file(const Path& file);

/// Parses `text` as the content of `file`, whose folder relative paths start at. Throws `bad-config`.
ConfigFile parse_config(std::string_view text, const Path& file);

}  // namespace wi
