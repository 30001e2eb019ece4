#pragma once

#include "features/feature.h"

/// Lists the folders that agents have worked in, with the skills and memory files that they keep there. Start
/// at workspaces.h. Only the list has a route, since the other commands may look into any folder.
namespace wi::workspaces {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::workspaces
