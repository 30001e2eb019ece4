#pragma once

#include "features/feature.h"

/// Goes back to a session in its own agent: by the agent's command, or in its web page. Start at resume.h.
namespace wi::resume {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::resume
