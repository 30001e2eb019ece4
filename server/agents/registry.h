#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent.h"

namespace wi {

std::vector<std::string_view> agent_names();

/// Every known agent, at the home that its own environment variable or its default gives it.
/// `session_folders` says, by agent name, whose logs have been moved out of their usual place.
Agents installed_agents(const std::map<std::string, Path>& session_folders);

/// Every known agent, each at home in the subfolder of `folder` that bears its name.
Agents agents_in(const Path& folder);

/// The agent to read a log file with, set up to find the sessions that lie beside it.
std::shared_ptr<const Agent> agent_for_log(const Path& log);

/// Whether it has the ending that the logs of every agent have, compressed or not.
bool is_named_as_log(std::string_view name);

/// The agent whose protocol the hooks speak.
std::string_view default_hook_agent();

/// What an agent hands to its status-line command. Throws `bad-input`.
StatusLine read_status_line(std::string_view input);

}  // namespace wi
