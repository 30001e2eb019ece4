#pragma once

#include "features/feature.h"

/// Says what was spent: one session's cost, model calls and cache breaks, and the report over all sessions.
namespace wi::usage {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::usage
