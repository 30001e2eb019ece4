#pragma once

#include <memory>
#include <string_view>

#include "agents/agent.h"

namespace wi::claude {

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& log_folder);

/// Claude Code. docs/log-formats.md#claude-code says what is known of its files.

constexpr std::string_view kName = "claude";

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// An agent whose sessions are those around `log`. Null if that is not one of this agent's.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

/// Throws `bad-input`.
StatusLine read_status_line(std::string_view input);

}  // namespace wi::claude
