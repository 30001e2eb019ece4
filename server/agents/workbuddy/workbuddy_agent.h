#pragma once

#include "agents/agent.h"

/// Tencent's WorkBuddy. docs/workbuddy.md says what is known of its files.
namespace wi::workbuddy {

constexpr std::string_view kName = "workbuddy";

std::shared_ptr<const Agent> create_agent(const Whereabouts& where);

/// An agent whose sessions are those around `log`. Null if that is not one of this agent's.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

}  // namespace wi::workbuddy
