#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "agents/agent.h"
#include "base/fs/file.h"

namespace wi::dsh {

/// DSH keeps each log at `<sessions>/<project>/<escaped id>/session[.vN].jsonl[.zstd]`.

/// Empty when this is not the name of a log.
std::optional<std::int64_t> format_version_of(std::string_view file_name);

/// The log of the highest version in a session's folder. Lower ones are copies from before an upgrade.
std::optional<Path> newest_generation(const Path& session_folder);

/// Undoes DSH's `~XXXX` escapes, each of which is one UTF-16 unit.
std::string unescape_id(std::string_view folder_name);

bool is_project_name(std::string_view folder_name);

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& log_folder);

/// DeepSeek Harness. docs/log-formats.md#dsh says what is known of its files.

constexpr std::string_view kName = "dsh";

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths);

/// An agent whose sessions are those beside `log`: none, unless it lies in a folder that DSH laid out.
std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view first_bytes);

}  // namespace wi::dsh
