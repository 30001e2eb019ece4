#pragma once

#include <span>

#include "session/about.h"

namespace wi {

/// Sets each session's `project_folder`. That is the folder it began in, or for a git worktree the checkout
/// that the worktree was made from. A session whose own log names no folder takes its subagents' project.
void assign_projects(std::span<SessionMetadata* const> sessions);

}  // namespace wi
