#pragma once

#include "features/feature.h"

/// Tracks the tasks of a pipeline, lets them pass its gates, and cleans up after each one exactly once. Start
/// reading at tasks.h.
///
/// - tasks: the tasks in state.db, their endings, and the sweep for those that never start
/// - gate: checks a gate against the breakpoints, and ends a task that is stopped there
/// - operations: what the routes and commands share, with its JSON
/// - routes, commands: the REST API, and the `task` and `gate` commands with the server's periodic sweep
namespace wi::tasks {

std::vector<Route> routes();
std::vector<Command> commands();
/// Does what `task sweep` does, every few seconds.
void sweep_until_stopped(Service& service, Wakeup& stop);

inline constexpr Feature kFeature{
    .routes = routes, .commands = commands, .background_job = sweep_until_stopped};

}  // namespace wi::tasks
