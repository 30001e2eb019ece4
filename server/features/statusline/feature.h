#pragma once

#include "features/feature.h"

/// Prints the status line that Claude Code shows under its prompt: the model, how full the context is, the
/// cost, the plan's limits and the user's budgets. All of it is in commands.cpp.
namespace wi::statusline {

std::vector<Command> commands();

inline constexpr Feature kFeature{.commands = commands};

}  // namespace wi::statusline
