#pragma once

#include "features/feature.h"

/// Reports on the program itself. routes.cpp gives its settings, its limits and how far indexing has come.
/// doctor.h says where it looked for logs, what it found and what it could not read.
namespace wi::diagnostics {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::diagnostics
