#pragma once

#include "agents/agent.h"

/// Codex CLI. docs/claude-and-codex.md says what is known of its files.
namespace wi::codex {

constexpr std::string_view kName = "codex";

std::shared_ptr<const Agent> create_agent(const Whereabouts& where);

/// An agent whose sessions are those around `log`. Null if that is not one of this agent's.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

}  // namespace wi::codex
