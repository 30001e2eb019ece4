#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/fs/file.h"

namespace wi {

struct FolderEntry {
  std::string name;
  FileKind kind;  ///< A link is reported as a link, and is not followed.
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
  /// Returns `name` as `entries` spells it. Windows also finds a file in another letter case, and by its
  /// short name.
  std::optional<std::string> listed_name(const std::string& name) const;
  std::optional<std::string> link_target(const std::string& name) const;
  /// Returns the first bytes of a regular file, or nothing if it cannot be read.
  std::optional<std::string> first_bytes(const std::string& name, std::size_t count) const;

  /// Lists the folder in the file system's own order, without "." and "..". Returns nothing if that is not
  /// allowed.
  std::optional<std::vector<FolderEntry>> entries() const;

 private:
  explicit Folder(FileHandle handle) : handle_(std::move(handle)) {}
  static std::optional<Folder> adopt(FileHandle handle);

  FileHandle handle_;
};

/// Lists the folder at `path`. The list is empty if the folder is missing or unreadable.
std::vector<FolderEntry> entries_of(const Path& path);

struct TreeEntry {
  std::string path;   ///< The path is relative to the root of the walk.
  FileStatus status;  ///< For a folder, only `kind` is filled in.
};

struct TreeVisitor {
  /// This is called for each entry. For a folder, it returns whether to enter it.
  std::function<bool(const TreeEntry& entry, std::span<const FolderEntry> siblings)> visit;
  /// This is called for a folder that may not be listed, or that lies too deep.
  std::function<void(const std::string& path)> on_unreadable;
};

/// Visits everything beneath `root`, in no fixed order and on all cores at once. It follows no link beneath
/// `root`.
void walk_tree(const Path& root, const TreeVisitor& visitor);

/// Lists everything beneath `root`, each folder before its contents. Throws std::system_error if any folder
/// cannot be listed.
std::vector<TreeEntry> list_tree(const Path& root);

struct DiskUsage {
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;

  static DiskUsage of(const FileStatus& status) {
    return {status.size, status.kind == FileKind::Folder ? 0U : 1U};
  }
  DiskUsage& operator+=(const DiskUsage& more) { return *this = {bytes + more.bytes, files + more.files}; }
};

/// Adds up the files beneath `root`, skipping folders that cannot be listed.
DiskUsage measure_tree(const Path& root);

}  // namespace wi
