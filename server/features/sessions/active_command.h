#pragma once

#include <string>

#include "cli/command.h"

namespace wi::sessions {

/// With the parameter `watch`, it prints by itself until a signal stops it.
std::string run_active(Invocation& invocation);

}  // namespace wi::sessions
