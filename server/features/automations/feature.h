#pragma once

#include "features/feature.h"

/// Lists the prompts that agents run on a schedule.
namespace wi::automations {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::automations
