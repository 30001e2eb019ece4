#pragma once

#include "features/feature.h"

/// Shows sessions: the list and which are active, and for one session its tokens, context, outline, entries,
/// tools and export.
namespace wi::sessions {

std::vector<Route> routes();
std::vector<Command> commands();
Topics topics(const TopicRequest& request);

inline constexpr Feature kFeature{.routes = routes, .commands = commands, .topics = topics};

}  // namespace wi::sessions
