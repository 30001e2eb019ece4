#pragma once

#include "features/feature.h"

/// Shows sessions: the list of all, which are active, and the details of one. Start at routes.cpp.
///
///   list              The rows of the session list and of the active list.
///   liveness          The rules for which sessions are active, and the tree of subagents.
///   current_work      What a session is doing now, and whether it waits for the person.
///   list_command      The table of sessions in a terminal.
///   active_command    The text that `sessions active` prints, once or with --watch.
///   outline_filter    The entries whose whole text has some words.
///   overview          A session's summary, token usage, context figures and outline.
///   context_window    What takes up the context window, item by item.
///   entries           One outline entry in full: its prompt, replies and tool calls.
///   tools             The tool calls, their totals, and the files that were touched.
///   show_command      The text that `show` prints.
///   topics            The live updates of one session and of the list.
namespace wi::sessions {

std::vector<Route> routes();
std::vector<Command> commands();
Topics topics(const TopicRequest& request);

inline constexpr Feature kFeature{.routes = routes, .commands = commands, .topics = topics};

}  // namespace wi::sessions
