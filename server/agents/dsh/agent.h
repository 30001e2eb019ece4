#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "agents/agent.h"

/// agents/dsh/ reads the files of DeepSeek Harness (DSH), which keeps each log at
/// `<sessions>/<project>/<escaped id>/session[.vN].jsonl[.zstd]`. Start with agent.cpp, which finds the logs.
/// decoder.cpp checks each line, records.cpp turns it into events, and content.cpp sizes its messages.
/// docs/log-formats.md#dsh describes the files.
namespace wi::dsh {

constexpr std::string_view kName = "dsh";

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// Returns an agent that finds the sessions around `log`. It finds none unless DSH laid out the folder.
std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes);

/// One decoder reads every format version, since their shapes never collide. `named_version` is the version
/// in the file's name, which is used if the header is lost.
std::unique_ptr<Decoder> create_decoder(std::int64_t named_version, const std::string& saved);

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& sessions);

}  // namespace wi::dsh
