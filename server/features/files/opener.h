#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/allowed_paths.h"

namespace wi::files {

/// Says what to do about a file that the system would run rather than show.
enum class IfRunnable : std::uint8_t { Ask, Open, Refuse };

/// Runs `command` with the link-free path as its last argument. Throws `confirmation-needed`, `open-failed`,
/// `forbidden`, `unreadable`, and what `AllowedPaths::locate` throws.
void open_path(const AllowedPaths& allowed_paths, std::string_view path, IfRunnable if_runnable,
               std::vector<std::string> command);

}  // namespace wi::files
