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
  explicit Folder(FileHandle handle) : handle_(std::move(handle)) {}
  static std::optional<Folder> adopt(FileHandle handle);

  FileHandle handle_;
};

/// The entries of the folder at `path`; none if it is missing or unreadable.
std::vector<FolderEntry> entries_of(const Path& path);

struct TreeEntry {
  std::string path;   ///< From where the walk began.
  FileStatus status;  ///< Of a folder, only the kind.
};

struct TreeVisitor {
  /// For a folder, returns whether to enter it.
  std::function<bool(const TreeEntry& entry, std::span<const FolderEntry> siblings)> visit;
  /// For a folder that may not be listed, or lies too deep.
  std::function<void(const std::string& path)> on_unreadable;
};

/// Visits all that is beneath `root`, in no order and on all cores at once. It follows no link beneath
/// `root`.
void walk_tree(const Path& root, const TreeVisitor& visitor);

/// All that is beneath `root`, each folder before what it holds. Throws std::system_error if any part is
/// closed.
std::vector<TreeEntry> list_tree(const Path& root);

struct DiskUsage {
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;

  static DiskUsage of(const FileStatus& status) {
    return {status.size, status.kind == FileKind::Folder ? 0U : 1U};
  }
  DiskUsage& operator+=(const DiskUsage& more) { return *this = {bytes + more.bytes, files + more.files}; }
};

/// Of what can be listed beneath `root`.
DiskUsage measure_tree(const Path& root);

}  // namespace wi
