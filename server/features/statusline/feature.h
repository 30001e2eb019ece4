#pragma once

#include "features/feature.h"

/// Prints the status line that Claude Code shows under its prompt: the model, how full the context is, and
/// the cost. All of it is in commands.cpp.
namespace wi::statusline {

std::vector<Command> commands();

inline constexpr Feature kFeature{.commands = commands};

}  // namespace wi::statusline
