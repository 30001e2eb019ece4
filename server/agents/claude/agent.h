#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "agents/agent.h"

/// agents/claude/ reads Claude Code's files. Start with agent.cpp, which finds the logs. line.cpp parses a
/// line's JSON, token counts included. decoder.cpp turns the parsed line into events, and leaves prompts,
/// replies and tool calls to conversation.cpp. docs/log-formats.md#claude-code describes the files.
namespace wi::claude {

constexpr std::string_view kName = "claude";

/// The context window of a model that is asked for with "[1m]".
constexpr std::int64_t kLongWindow = 1000000;

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// Returns an agent that finds the sessions around `log`, or null if `log` is not Claude Code's.
std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes);

/// The name of `log` is the session's id, and says whether the session is a subagent.
std::unique_ptr<Decoder> create_decoder(const Path& log, const std::string& saved, ReadDepth depth);

/// Parses what Claude Code passes to a status-line command. Throws `bad-input`.
StatusLine read_status_line(std::string_view input);

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& projects);

}  // namespace wi::claude
