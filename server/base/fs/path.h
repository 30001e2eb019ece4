#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#ifdef _WIN32
#include "base/windows/utf8_path.h"
#endif

/// On every system a path is UTF-8, with "/" between its names.
namespace wi {

#ifdef _WIN32
using Path = Utf8Path;
#else
using Path = std::filesystem::path;
#endif

/// The text that a `Path` of it would hold. On Windows that has no backslash, and a capital for its drive.
std::string normalized_spelling(std::string_view path);

/// How a path in the usual spelling starts: "/", or on Windows also "C:/" or "//server/share". Empty for a
/// relative one.
std::string_view root_of(std::string_view path);

/// Whether it lies on another machine, which any look at it would contact and log in to.
bool is_remote(const Path& path);

/// Whether the system reads it as the name of one file in a folder, and as nothing else. Windows does not
/// for a device ("NUL.txt"), a stream ("a:b"), a wildcard, or a final dot or space, which it drops.
bool is_ordinary_name(std::string_view name);

/// On Windows, in any letter case.
bool is_same_name(std::string_view one, std::string_view other);

/// By their names alone. A folder is within itself.
bool is_within(const Path& path, const Path& folder);

/// Without links, and as the disk spells it. Empty unless `path` is absolute and leads to a folder.
std::optional<Path> canonical_folder(const Path& path);

/// The same for as much of any path as exists. The rest stays as it is.
Path resolved_path(const Path& path);

}  // namespace wi
