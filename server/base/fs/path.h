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

/// Returns the text that a `Path` would hold. On Windows it has forward slashes and a capital drive letter.
std::string normalized_spelling(std::string_view path);

/// Returns the root of a path in normalized spelling: "/", or on Windows also "C:/" or "//server/share". It
/// is empty for a relative path.
std::string_view root_of(std::string_view path);

/// True if the path is on another machine. Any access to it would contact that machine and log in.
bool is_remote(const Path& path);

/// True if the system reads `name` only as the name of one file in a folder. On Windows that excludes a
/// device ("NUL.txt"), a stream ("a:b"), a wildcard, and a final dot or space, which Windows drops.
bool is_ordinary_name(std::string_view name);

/// Compares two file names. On Windows it ignores letter case.
bool is_same_name(std::string_view one, std::string_view other);

/// True if `path` is `folder` or lies beneath it. Only the names are compared, so links are not resolved.
bool is_within(const Path& path, const Path& folder);

/// Returns the folder's path without links and as the disk spells it. Returns nothing unless `path` is
/// absolute and leads to a folder.
std::optional<Path> canonical_folder(const Path& path);

/// Resolves the links in as much of `path` as exists, and keeps the rest as it is.
Path resolved_path(const Path& path);

}  // namespace wi
