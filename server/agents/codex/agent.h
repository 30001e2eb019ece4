#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "agents/agent.h"

/// agents/codex/ reads Codex CLI's files. Start with thread_files.h, which finds the logs. line.cpp parses a
/// line, and decoder.cpp turns it into events. docs/log-formats.md#codex describes the files.
namespace wi::codex {

constexpr std::string_view kName = "codex";

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// Returns an agent that finds the sessions around `log`, or null if `log` is not Codex's.
std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes);

std::unique_ptr<Decoder> create_decoder(const std::string& saved, ReadDepth depth);

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& sessions);

/// Returns the file that a process keeps locked while it writes the thread. `id` must be a plain name.
inline Path writer_lock_of(const Path& home, const std::string& id) {
  return home / "thread-writer-locks" / (id + ".lock");
}

}  // namespace wi::codex
