#pragma once

#include "features/feature.h"

/// Holds each tool call or gate against the user's rules, and pauses, stops or logs it. It also writes the
/// report of a hit and posts to the webhook. A rule's fields are parsed in config/break_rule.h, since the
/// config file can hold rules too.
namespace wi::breakpoints {

std::vector<Route> routes();
std::vector<Command> commands();
Topics topics(const TopicRequest& request);

inline constexpr Feature kFeature{.routes = routes, .commands = commands, .topics = topics};

}  // namespace wi::breakpoints
