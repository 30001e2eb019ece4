#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"

/// DSH keeps each log at `<sessions>/<project>/<escaped id>/session[.vN].jsonl[.zstd]`.
namespace wi::dsh {

/// Empty when this is not the name of a log.
std::optional<std::int64_t> format_version_of(std::string_view file_name);

/// The log of the highest version in a session's folder. Lower ones are copies from before an upgrade.
std::optional<Path> newest_generation(const Path& session_folder);

/// Undoes DSH's `~XXXX` escapes, each of which is one UTF-16 unit.
std::string unescape_id(std::string_view folder_name);

bool is_project_name(std::string_view folder_name);

}  // namespace wi::dsh
