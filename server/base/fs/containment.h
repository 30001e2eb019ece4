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
  Path as_given;   ///< As a user or a log names it. Absolute; may pass through links.
  Path canonical;  ///< The same folder, without links.

  /// What follows this folder in the absolute `path`, by either spelling. It only chooses where a walk
  /// starts: whether the rest stays inside is for `resolve_beneath` to say.
  std::optional<std::string> relative_path_of(std::string_view path) const;
};

/// A file or folder found beneath a boundary.
struct ResolvedPath {
  Folder folder;     ///< The folder itself, or the one that holds the file.
  std::string name;  ///< The file's name in `folder`; "." for a folder.
  Path path;         ///< Its absolute path, without links.
  FileStatus status;
};

enum class ResolveFailure : std::uint8_t {
  Outside,  ///< The path leaves the boundary. Nothing out there was looked at.
  Missing,  ///< Within the boundary it does not exist, may not be read, or is a loop of links.
};

/// Walks `relative` one component at a time through held handles, so that nothing renamed or swapped
/// meanwhile can lead it out. Links are read and their targets walked under the same rule.
std::variant<ResolvedPath, ResolveFailure> resolve_beneath(const RootFolder& boundary,
                                                           std::string_view relative);

}  // namespace wi
