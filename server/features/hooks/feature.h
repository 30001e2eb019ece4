#pragma once

#include "features/feature.h"

/// Answers the hook that an agent calls before a tool, at a turn's end and at a session's start, and installs
/// that hook in the agent's settings. Start reading at answer.h. The formats are in agents/hooks/.
///
/// - answer: passes each event to the breakpoints or the checkpoints, and builds the reply
/// - install: adds our hook to an agent's settings file, or removes it
/// - commands: `hook`, `hook install` and `hook uninstall`
namespace wi::hooks {

std::vector<Command> commands();

inline constexpr Feature kFeature{.commands = commands};

}  // namespace wi::hooks
