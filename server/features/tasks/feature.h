#pragma once

#include "features/feature.h"

/// Tracks the tasks of a pipeline, lets them pass its gates, and cleans up after each one exactly once.
namespace wi::tasks {

std::vector<Route> routes();
std::vector<Command> commands();
/// Does what `task sweep` does, every few seconds.
void sweep_until_stopped(Service& service, Wakeup& stop);

inline constexpr Feature kFeature{
    .routes = routes, .commands = commands, .background_job = sweep_until_stopped};

}  // namespace wi::tasks
