#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file.h"

namespace wi {

struct FolderEntry {
  std::string name;
  FileKind kind;  ///< Of the entry itself: a link is a link.
};

/// An open folder. It stays the same folder whatever happens to the path that led to it.
///
/// Every `name` is a single component, and no method follows a link.
class Folder {
 public:
  /// Follows links in `path`.
  static std::optional<Folder> open(const Path& path);
  /// Fails if any component of the absolute `path` is a link.
  static std::optional<Folder> open_without_links(const Path& path);

  std::optional<Folder> child(const std::string& name) const;
  std::optional<FileStatus> status_of(const std::string& name) const;
  /// As `entries` has it. Windows also finds a file in another letter case, and by a short name.
  std::optional<std::string> listed_name(const std::string& name) const;
  std::optional<std::string> link_target(const std::string& name) const;
  /// The first bytes of a regular file. Empty if it cannot be read.
  std::optional<std::string> first_bytes(const std::string& name, std::size_t count) const;

  /// In the file system's own order, without "." and "..". Empty when the folder may not be listed.
  std::optional<std::vector<FolderEntry>> entries() const;

 private:
  explicit Folder(Handle handle) : handle_(std::move(handle)) {}
  static std::optional<Folder> adopt(Handle handle);

  Handle handle_;
};

/// The entries of the folder at `path`; none if it is missing or unreadable.
std::vector<FolderEntry> entries_of(const Path& path);

}  // namespace wi
