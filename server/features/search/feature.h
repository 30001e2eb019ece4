#pragma once

#include "features/feature.h"

/// Finds text in every session's title, folder, id, prompts, replies and tool calls. request.h reads
/// what to look for, and search.cpp ranks the hits and drops those that forks have copied. The index is in
/// history/index/text_index.h.
namespace wi::search {

std::vector<Route> routes();
std::vector<Command> commands();

inline constexpr Feature kFeature{.routes = routes, .commands = commands};

}  // namespace wi::search
