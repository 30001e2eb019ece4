#pragma once

#include "agents/agent.h"

/// Claude Code. docs/claude-and-codex.md says what is known of its files.
namespace wi::claude {

constexpr std::string_view kName = "claude";

std::shared_ptr<const Agent> create_agent(const Whereabouts& where);

/// An agent whose sessions are those around `log`. Null if that is not one of this agent's.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

}  // namespace wi::claude
