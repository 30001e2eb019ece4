#pragma once

#include "features/feature.h"

/// Reports on the program itself: its settings and limits, how far indexing is, and what `doctor` could not
/// read.
namespace wi::diagnostics {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::diagnostics
