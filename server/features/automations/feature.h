#pragma once

#include "features/feature.h"

/// Lists the prompts that agents run on a schedule. Each agent reads its own, in `Agent::automations`, and
/// automations.h gathers them for the route and the commands.
namespace wi::automations {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::automations
