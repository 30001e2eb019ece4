#include <algorithm>
#include <system_error>

#include "base/path.h"

namespace wi {

std::string usual_spelling(std::string_view path) {
  return std::string(path);
}

std::string_view root_of(std::string_view path) {
  return path.starts_with('/') ? "/" : "";
}

/// Here only mounting contacts another machine, and no path can ask for that.
bool is_remote(const Path& /*path*/) {
  return false;
}

bool is_ordinary_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." &&
         name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

bool is_same_name(std::string_view one, std::string_view other) {
  return one == other;
}

bool is_within(const Path& path, const Path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::optional<Path> canonical_folder(const Path& path) {
  if (!path.is_absolute() || path.native().find('\0') != std::string::npos) return std::nullopt;
  std::error_code error;
  Path canonical = std::filesystem::canonical(path, error);
  if (error || !std::filesystem::is_directory(canonical, error)) return std::nullopt;
  return canonical;
}

Path resolved_path(const Path& path) {
  std::error_code unreachable;
  const Path canonical = std::filesystem::weakly_canonical(path, unreachable);
  return unreachable || path.empty() ? path : canonical;
}

}  // namespace wi
