#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/field.h"

namespace wi {

/// The settings of breakpoints in a config file. The readers throw `bad-config`.

std::vector<BreakRule> read_break_rules(const ConfigField& field);
std::string read_webhook(const ConfigField& field);
std::string read_webhook_template(const ConfigField& field);

struct ConfigFile {
  SettingOverrides choices;
  std::vector<Warning> warnings;
};

/// Throws the Error `bad-config`, which names the file, the line or key, and what is allowed.
ConfigFile read_config_file(const Path& file);

/// As above, for the text of `file`. Relative paths in it start at the file's folder.
ConfigFile parse_config(std::string_view text, const Path& file);

}  // namespace wi
