#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/fs/folder.h"

namespace wi {

/// A folder that paths are confined to.
struct RootFolder {
  Path as_given;   ///< This is the absolute path that a user or a log gave. It may pass through links.
  Path canonical;  ///< This is the folder's path without links.

  /// Returns the part of the absolute `path` after this folder, under either of its paths, or nothing if it
  /// starts elsewhere. This is no security check: only `resolve_beneath` can say whether the rest stays
  /// inside.
  std::optional<std::string> relative_path_of(std::string_view path) const;
};

/// A file or folder that was found beneath a root.
struct ResolvedPath {
  Folder folder;     ///< This is the folder that was found, or the one that holds the file.
  std::string name;  ///< This is the file's name in `folder`, or "." for a folder.
  Path path;         ///< The path is absolute and has no links.
  FileStatus status;
};

enum class ResolveFailure : std::uint8_t {
  Outside,  ///< The path leaves the root. Nothing outside was looked at.
  Missing,  ///< The path stays inside, but does not exist, may not be read, or is a loop of links.
};

/// Walks `relative` one component at a time through open folder handles, so that nothing renamed or swapped
/// meanwhile can lead it out of `root`. Links are read, and their targets are walked under the same rule.
std::variant<ResolvedPath, ResolveFailure> resolve_beneath(const RootFolder& root, std::string_view relative);

}  // namespace wi
