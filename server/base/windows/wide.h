#pragma once

#include <string>
#include <string_view>

#include "base/fs/path.h"

/// Between our UTF-8 and the UTF-16 that Windows takes.
namespace wi::windows {

/// An unpaired surrogate becomes U+FFFD.
std::string to_utf8(std::wstring_view text);
/// What is not UTF-8 becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::wstring with_backslashes(std::string_view path);

/// "\\?\C:\folder", which no limit on length applies to. Empty for a path that leads to a device.
std::wstring extended_path(const Path& path);
/// The way back, also from the kernel's own "\??\C:\folder". A volume without a letter stays as "//?/...".
Path from_extended_path(std::wstring_view path);

}  // namespace wi::windows
