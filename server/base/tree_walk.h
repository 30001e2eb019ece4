#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/folder.h"

namespace wi {

struct TreeEntry {
  std::string path;   ///< From where the walk began.
  FileStatus status;  ///< Of a folder, only the kind.
};

struct TreeVisitor {
  /// For a folder, returns whether to enter it.
  std::function<bool(const TreeEntry& entry, std::span<const FolderEntry> siblings)> visit;
  /// For a folder that may not be listed, or lies too deep.
  std::function<void(const std::string& path)> note_closed;
};

/// Visits all that is beneath `root`, in no order and on all cores at once. It follows no link beneath
/// `root`.
void walk_tree(const Path& root, const TreeVisitor& visitor);

/// All that is beneath `root`, each folder before what it holds. Throws std::system_error if any part is
/// closed.
std::vector<TreeEntry> list_tree(const Path& root);

struct Amount {
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;

  static Amount of(const FileStatus& status) {
    return {status.size, status.kind == FileKind::Folder ? 0U : 1U};
  }
  Amount& operator+=(const Amount& more) { return *this = {bytes + more.bytes, files + more.files}; }
};

/// Of what can be listed beneath `root`.
Amount measure_tree(const Path& root);

}  // namespace wi
