#pragma once

#include "features/feature.h"

/// Names a session's costliest problems, from its records alone. A false alarm costs more than a miss, so
/// every threshold is cautious. Start at report.h.
///
///   finding         What a finding holds, and the session's records with the sums that every check needs.
///   repeats         Loops, and commands that keep failing.
///   token_waste     Cache breaks, files read again, large results and tools that are never called.
///   time_waste      Slow calls and retry storms.
///   wording         What each finding says, and what to do about it.
///   report          The findings of one session or of all, as JSON.
namespace wi::findings {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::findings
