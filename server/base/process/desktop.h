#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/path.h"

/// Handing files to the user's applications.
namespace wi::desktop {

/// The command that opens a path, given as one more argument, in its default application. It is empty on
/// Windows, where a call does that.
std::vector<std::string> default_opener();

/// What only this system's desktop runs on a double click, such as ".js" on Windows.
std::span<const std::string_view> own_runnable_endings();

/// Gives `path` to `opener`, and returns why that failed if it did so within `timeout`.
std::optional<std::string> open(const Path& path, std::vector<std::string> opener,
                                std::chrono::milliseconds timeout);

}  // namespace wi::desktop
