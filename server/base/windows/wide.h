#pragma once

#include <string>
#include <string_view>

#include "base/fs/path.h"

/// These convert between this program's UTF-8 and the UTF-16 that Windows takes.
namespace wi::windows {

/// An unpaired surrogate becomes U+FFFD.
std::string to_utf8(std::wstring_view text);
/// What is not UTF-8 becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::wstring with_backslashes(std::string_view path);

/// Returns the form "\\?\C:\folder", which has no limit on length. It is empty for a path that leads to a
/// device.
std::wstring extended_path(const Path& path);
/// Reverses `extended_path`, and also accepts the kernel's "\??\C:\folder". A volume without a drive letter
/// stays as "//?/...".
Path from_extended_path(std::wstring_view path);

}  // namespace wi::windows
