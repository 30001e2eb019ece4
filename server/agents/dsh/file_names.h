#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wi::dsh {

/// Returns the format version in a log's name, or nothing if this is not the name of a log.
std::optional<std::int64_t> format_version_of(std::string_view file_name);

/// Undoes DSH's `~XXXX` escapes, each of which is one UTF-16 unit.
std::string unescape_id(std::string_view folder_name);

}  // namespace wi::dsh
