#pragma once

#include "agents/agent.h"

/// DeepSeek Harness. docs/formats.md says what is known of its files.
namespace wi::dsh {

constexpr std::string_view kName = "dsh";

std::shared_ptr<const Agent> create_agent(const Whereabouts& where);

/// An agent whose sessions are those beside `log`: none, unless it lies in a folder that DSH laid out.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

}  // namespace wi::dsh
