#pragma once

#include "features/feature.h"

/// Says what was spent, in one session and over all of them. Start at routes.cpp.
///
///   session_cost      The cost of one session with its subagents, its model calls and its cache breaks.
///   cost_explanation  What that cost paid for, and the rates used with the reasons for them.
///   all_calls         Every call of every session, counted once and priced.
///   projects          The list of projects, with names that tell them apart.
///   report            The totals over all sessions by day, model, project and so on, as JSON or CSV.
///   report_cache      A server's latest reports, while nothing has changed.
namespace wi::usage {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::usage
