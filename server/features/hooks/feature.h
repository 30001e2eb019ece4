#pragma once

#include "features/feature.h"

/// Answers the hook that an agent calls before a tool, at a turn's end and at a session's start, and installs
/// that hook in the agent's settings.
namespace wi::hooks {

std::vector<Command> commands();

inline constexpr Feature kFeature{.commands = commands};

}  // namespace wi::hooks
