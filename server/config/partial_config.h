#pragma once

#include <string>

#include "config/settings.h"

namespace wi {

/// What can be made out in a config file that does not parse, so that a typo disarms nothing.
SettingOverrides read_partial_config(const Path& file, const std::string& trouble);

}  // namespace wi
