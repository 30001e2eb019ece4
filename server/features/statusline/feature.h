#pragma once

#include "features/feature.h"

/// Prints the status line that Claude Code shows under its prompt.
namespace wi::statusline {

std::vector<Command> commands();

inline constexpr Feature kFeature{.commands = commands};

}  // namespace wi::statusline
