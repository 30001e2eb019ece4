#pragma once

#include <span>

#include "cli/command.h"

namespace wi {

/// Runs the command that the arguments name. The exit status is 0, 1 if it failed, or 2 for wrong usage.
int run_command_line(std::span<const Command> commands, int argc, char** argv);

}  // namespace wi
