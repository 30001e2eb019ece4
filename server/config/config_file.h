#pragma once

#include <string_view>
#include <vector>

#include "base/error.h"
#include "config/settings.h"

namespace wi {

struct ConfigFile {
  SettingChoices choices;
  std::vector<Warning> warnings;
};

Error bad_config(const Path& file, std::string_view problem);

/// Throws the Error `bad-config`, which names the file, the line or key, and what is allowed.
ConfigFile read_config_file(const Path& file);

/// As above, for the text of `file`. Relative paths in it start at the file's folder.
ConfigFile parse_config(std::string_view text, const Path& file);

}  // namespace wi
