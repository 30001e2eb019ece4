#pragma once

#include "features/feature.h"

/// Saves where a session's work stands into Markdown files in its workspace, and writes the hand-off prompt
/// that lets a new session carry on.
namespace wi::checkpoints {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::checkpoints
