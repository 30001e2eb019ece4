#pragma once

#include "features/feature.h"

/// Says what was spent, in one session and over all of them. Start at routes.cpp.
///
///   session_cost    The cost of one session with its subagents, its model calls and its cache breaks.
///   report          The totals over all sessions by day, model, project and so on, as JSON or CSV.
namespace wi::usage {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::usage
