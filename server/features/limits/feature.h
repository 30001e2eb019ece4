#pragma once

#include "features/feature.h"

/// Says how near the user is to a plan's limits and to their own budgets. Start at report.h. The namespace is
/// not `limits`, which holds the bounds on input.
///
///   plan_windows    The share of each plan's window that is used, from Codex's logs and Claude Code's status
///   line. budgets         What each budget's period has cost, and where it is heading. report          Both
///   together, as JSON.
namespace wi::plan_limits {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::plan_limits
