#pragma once

#include <string>
#include <string_view>

#include "app/service.h"

namespace wi {

/// Returns a shell command that runs this program with `words`, and with the flags that find the same
/// settings, state and logs. It names the program by its path, since nothing may have put it on PATH.
std::string own_command(const Service& service, std::string_view words);

}  // namespace wi
