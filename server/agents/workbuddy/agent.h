#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "agents/agent.h"
#include "agents/workbuddy/app_database.h"

/// agents/workbuddy/ reads the files of Tencent's WorkBuddy, which lists its sessions in SQLite
/// (app_database.h) and keeps a transcript for some of them. Start with agent.cpp, which joins the two.
/// line.cpp parses a transcript's line, and decoder.cpp turns it into events. docs/log-formats.md#workbuddy
/// describes the files.
namespace wi::workbuddy {

constexpr std::string_view kName = "workbuddy";

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// Returns an agent that finds the sessions around `log`, or null if `log` is not WorkBuddy's.
std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes);

/// `cwd` is used if the transcript's first line names no working folder.
std::unique_ptr<Decoder> create_decoder(const Path& transcript, std::string cwd, const std::string& saved,
                                        ReadDepth depth);

/// Returns the decoder for a session without a transcript. It emits the facts in `row` for any line.
std::unique_ptr<Decoder> create_row_decoder(SessionRow row);

std::unique_ptr<const StorageLayout> create_storage_layout(const Folders& folders);

/// Reads the new store and the older TOML files. If both have an id, the store's automation is kept.
Automations read_automations(const Folders& folders);

}  // namespace wi::workbuddy
