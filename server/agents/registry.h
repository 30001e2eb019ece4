#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent.h"

namespace wi {

std::vector<std::string_view> agent_names();

/// Returns every known agent, at the home that its environment variable or its default gives it. An agent
/// with two editions installed is there twice, under one name and with different homes.
/// `session_folders` maps an agent's name to its log folder, if the user has moved that.
Agents installed_agents(const std::map<std::string, Path>& session_folders);

/// Returns every known agent, each with its home at `folder/<name>`.
Agents agents_in(const Path& folder);

/// Returns the agent that can read `log`, set up to find the sessions that lie beside it.
std::shared_ptr<const Agent> agent_for_log(const Path& log);

/// True if `name` contains ".jsonl", as the logs of every agent do, compressed or not.
bool is_named_as_log(std::string_view name);

/// Returns the name of the agent whose protocol the hooks speak.
std::string_view default_hook_agent();

/// Parses what an agent passes to its status-line command. Throws `bad-input`.
StatusLine read_status_line(std::string_view input);

}  // namespace wi
