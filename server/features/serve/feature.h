#pragma once

#include <span>

#include "features/feature.h"

/// Runs the server with every feature's routes, topics and background job, and prints the token that lets
/// other callers use it. Start at `run_server` in commands.cpp.
namespace wi::serve {

std::vector<Command> commands();
/// Makes the command `serve`, which serves all of `features`. They must outlive it.
Command serve_command(std::span<const Feature> features);

inline constexpr Feature kFeature{.commands = commands};

}  // namespace wi::serve
