#pragma once

#include <vector>

#include "agents/agent.h"
#include "agents/workbuddy/folders.h"

namespace wi::workbuddy {

/// The folders that either generation of the app has opened. One may come twice.
std::vector<KnownWorkspace> read_workspaces(const Folders& folders);

}  // namespace wi::workbuddy
