#pragma once

#include "features/feature.h"

/// Finds text in every session's title, folder, id, prompts, replies and tool calls.
namespace wi::search {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::search
