#pragma once

#include <vector>

#include "agents/agent.h"
#include "agents/workbuddy/app_database.h"

namespace wi::workbuddy {

/// The folders that either generation of the app has opened. One may come twice.
std::vector<KnownWorkspace> read_workspaces(const Folders& folders);

/// Tencent's WorkBuddy. docs/log-formats.md#workbuddy says what is known of its files.

constexpr std::string_view kName = "workbuddy";

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// An agent whose sessions are those around `log`. Null if that is not one of this agent's.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

}  // namespace wi::workbuddy
