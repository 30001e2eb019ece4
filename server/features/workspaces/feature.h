#pragma once

#include "features/feature.h"

/// Lists the folders that agents have worked in, with the skills and memory files that they keep there.
namespace wi::workspaces {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::workspaces
