// This file implements the rules of base/fs/path.h for Windows.
#include <algorithm>
#include <array>

#include "base/os.h"
#include "base/text/text.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

namespace wi {
namespace {

bool starts_with_drive(std::string_view path) {
  return path.size() >= 3 && path.substr(1, 2) == ":/" &&
         ((path[0] >= 'a' && path[0] <= 'z') || (path[0] >= 'A' && path[0] <= 'Z'));
}

/// A device's name stays reserved with any extension, and with spaces before the extension.
bool names_a_device(std::string_view name) {
  constexpr auto kDevices =
      std::to_array<std::string_view>({"con", "prn", "aux", "nul", "conin$", "conout$"});
  constexpr auto kPortNumbers =
      std::to_array<std::string_view>({"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"});
  std::string stem = ascii_lowercase(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  if (stem.starts_with("com") || stem.starts_with("lpt"))
    return std::ranges::count(kPortNumbers, stem.substr(3)) > 0;
  return std::ranges::count(kDevices, stem) > 0;
}

std::optional<Path> final_path_of(const FileHandle& file) {
  if (!file) return std::nullopt;
  std::wstring path(GetFinalPathNameByHandleW(windows::raw(file), nullptr, 0, FILE_NAME_NORMALIZED), L'\0');
  const auto room = static_cast<DWORD>(path.size() + 1);
  const DWORD length = GetFinalPathNameByHandleW(windows::raw(file), path.data(), room, FILE_NAME_NORMALIZED);
  if (length == 0 || length >= room) return std::nullopt;
  return windows::from_extended_path({path.data(), length});
}

}  // namespace

std::string normalized_spelling(std::string_view path) {
  std::string normalized(path);
  std::ranges::replace(normalized, '\\', '/');
  if (starts_with_drive(normalized) && normalized[0] >= 'a')
    normalized[0] = static_cast<char>(normalized[0] - 'a' + 'A');
  return normalized;
}

std::string_view root_of(std::string_view path) {
  if (starts_with_drive(path)) return path.substr(0, 3);
  if (!path.starts_with("//")) return path.starts_with('/') ? "/" : "";
  const std::size_t after_server = std::min(path.find('/', 2), path.size());
  return path.substr(0, path.find('/', after_server + 1));
}

bool is_remote(const Path& path) {
  // The kernel's own prefix, "\??\", can lead to network shares as well.
  return path.native().starts_with("//") || path.native().starts_with("/?\?/");
}

bool is_ordinary_name(std::string_view name) {
  const auto is_reserved = [](char each) {
    return static_cast<unsigned char>(each) < ' ' ||
           std::string_view(R"(<>:"/\|?*)").find(each) != std::string_view::npos;
  };
  return !name.empty() && !name.ends_with('.') && !name.ends_with(' ') &&
         std::ranges::none_of(name, is_reserved) && !names_a_device(name);
}

bool is_same_name(std::string_view one, std::string_view other) {
  if (one == other) return true;
  const std::wstring left = windows::to_wide(one);
  const std::wstring right = windows::to_wide(other);
  return CompareStringOrdinal(left.data(), static_cast<int>(left.size()), right.data(),
                              static_cast<int>(right.size()), /*bIgnoreCase=*/TRUE) == CSTR_EQUAL;
}

bool is_within(const Path& path, const Path& folder) {
  const Path relative = path.lexically_relative(folder);
  return !relative.empty() && relative != ".." && !relative.native().starts_with("../");
}

std::optional<Path> canonical_folder(const Path& path) {
  if (!path.is_absolute()) return std::nullopt;
  return final_path_of(os::open_folder(path, os::FolderUse::PassThrough));
}

Path resolved_path(const Path& path) {
  for (Path existing = path; existing.has_relative_path(); existing = existing.parent_path()) {
    if (const std::optional<Path> resolved = final_path_of(windows::open_path(existing, 0)))
      return (*resolved / path.lexically_relative(existing)).lexically_normal();
  }
  return path;
}

}  // namespace wi
