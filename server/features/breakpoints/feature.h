#pragma once

#include "features/feature.h"

/// Checks each tool call or gate against the user's rules, and pauses, stops or logs it. The check runs in
/// the caller's own process, so it needs no server. Start reading at evaluation.h. A rule's fields are parsed
/// in config/break_rule.h, since the config file can list rules too.
///
/// - call.h: the call that is being checked, and its session's figures
/// - check: sets up a check for a hook or a gate, with its figures and its deadline
/// - evaluation: decides whether a call goes on, and waits while it is paused
/// - matching: tells whether one rule matches one call
/// - call_arguments, command_pattern: what a call runs and names, and the words of `--command`
/// - repeats, collisions: a caller's recent calls, and the files that other sessions have changed
/// - trial, rule_advice: a rule replayed over past calls, and why one may never match
/// - enforcement: whether each agent asks before its calls
/// - store, hits: the rules and hits that state.db keeps, with the locks and the file `armed` beside it
/// - report, webhook: the Markdown report of a hit, and the post that announces it
/// - operations: what the routes and commands share, with its JSON
/// - routes, commands, topics: the REST API, the `break` commands and the event stream
namespace wi::breakpoints {

std::vector<Route> routes();
std::vector<Command> commands();
Topics topics(const TopicRequest& request);

inline constexpr Feature kFeature{.routes = routes, .commands = commands, .topics = topics};

}  // namespace wi::breakpoints
