#pragma once

#include "features/feature.h"

/// Measures the agents' disk use, and cleans, deletes, backs up and restores their files. What is deleted
/// goes to a trash.
namespace wi::storage {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::storage
