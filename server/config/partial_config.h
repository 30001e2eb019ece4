#pragma once

#include <string>

#include "config/settings.h"

namespace wi {

/// Reads what it can from a broken config file: the state folder, and whether there seem to be breakpoints.
/// This keeps a typo from silently turning breakpoints off. `error_message` says why the file is broken.
SettingOverrides read_partial_config(const Path& file, const std::string& error_message);

}  // namespace wi
