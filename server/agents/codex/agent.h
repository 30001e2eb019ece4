#pragma once

#include <map>
#include <memory>
#include <string>

#include "agents/agent.h"
#include "base/fs/file.h"

namespace wi::codex {

constexpr const char* kThreadNamesFile = "session_index.jsonl";

struct ThreadName {
  std::string name;
  std::string updated_at;
};

/// By the thread's id. Its last line in the file counts.
std::map<std::string, ThreadName> read_thread_names(const Path& home);

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& log_folder);

/// Codex CLI. docs/log-formats.md#codex says what is known of its files.

constexpr std::string_view kName = "codex";

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// An agent whose sessions are those around `log`. Null if that is not one of this agent's.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

}  // namespace wi::codex
