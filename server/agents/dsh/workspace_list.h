#pragma once

#include <span>
#include <vector>

#include "base/error.h"
#include "base/fs/path.h"

namespace wi::dsh {

/// Lists each log's session in the workspace of its working folder, unless a workspace lists it already. DSH
/// drops a session from that list while its log is missing, and never adds it again. Returns warnings that
/// say what could not be done, and when DSH will show the change.
std::vector<Warning> add_to_workspaces(const Path& home, std::span<const Path> logs);

}  // namespace wi::dsh
