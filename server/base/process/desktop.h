#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/path.h"

/// These open files in the user's desktop applications.
namespace wi::desktop {

/// Returns the command that opens a path, given as one more argument, in its default application. It is empty
/// on Windows, which has a system call for that.
std::vector<std::string> default_opener();

/// Returns the extensions that only this system's desktop runs on a double click, such as ".js" on Windows.
std::span<const std::string_view> own_runnable_endings();

/// Opens `path` with the command `opener`. Returns the reason if that fails within `timeout`.
std::optional<std::string> open(const Path& path, std::vector<std::string> opener,
                                std::chrono::milliseconds timeout);

}  // namespace wi::desktop
