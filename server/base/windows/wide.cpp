#include "base/windows/wide.h"

#include <windows.h>

#include <algorithm>

namespace wi::windows {

std::string to_utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  const int count = WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                        static_cast<int>(bytes.size()), nullptr, nullptr);
  bytes.resize(static_cast<std::size_t>(count));
  return bytes;
}

std::wstring to_wide(std::string_view text) {
  std::wstring units(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size
  const int count = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units.data(), size);
  units.resize(static_cast<std::size_t>(count));
  return units;
}

std::wstring with_backslashes(std::string_view path) {
  std::wstring units = to_wide(path);
  std::ranges::replace(units, L'/', L'\\');
  return units;
}

std::wstring extended_path(const Path& path) {
  const std::wstring given = with_backslashes(path.native());
  if (given.find(L'\0') != std::wstring::npos) return {};
  std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  if (!Path(to_utf8(full)).is_absolute()) return {};
  return full.starts_with(L'\\') ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

Path from_extended_path(std::wstring_view path) {
  const std::string whole = normalized_spelling(to_utf8(path));
  if (!whole.starts_with("//?/") && !whole.starts_with("/?\?/")) return whole;
  const std::string rest = whole.substr(4);
  if (is_same_name(rest.substr(0, 4), "UNC/")) return "/" + rest.substr(3);
  return Path(rest).is_absolute() ? rest : "//?/" + rest;
}

}  // namespace wi::windows
