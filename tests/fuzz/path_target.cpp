#include <algorithm>
#include <vector>

#include "../unit/support.h"
#include "base/text/text.h"
#include "features/files/listing.h"
#include "targets.h"

namespace wi::fuzz {
namespace {

namespace fs = std::filesystem;

struct FolderTree {
  FolderTree() {
    for (const char* name : {"ws/sub/file", "ws/credentials", "outside/secret", "ws-sibling/secret"})
      test::write_file(top / name, name);
  }

  std::string expand_top_folder(std::string_view line) const {
    std::string path;
    for (const char character : line) path += character == '@' ? top.string() : std::string(1, character);
    return path;
  }

  TemporaryFolder folder;
  Path top = folder.path();
  Path root = top / "ws";
};

}  // namespace

void resolve_path(std::string_view lines) {
  static const FolderTree tree;
  std::vector<std::string_view> paths = lines_of(lines);
  paths.resize(4);
  for (std::size_t line = 1; const char* name : {"a", "b", "sub/c"}) {
    std::error_code too_long_or_empty;
    fs::remove(tree.root / name);
    fs::create_symlink(tree.expand_top_folder(paths[line++]), tree.root / name, too_long_or_empty);
  }

  const AllowedPaths allowed_paths({{tree.root, tree.root}}, {tree.root / "credentials"});
  const std::string path = tree.expand_top_folder(paths.front());
  try {
    const ResolvedPath found = allowed_paths.locate(path);
    const std::array allowed{tree.root, tree.root / "sub", tree.root / "sub/file"};
    require(std::ranges::find(allowed, found.path) != allowed.end(), "only what is in the root is found");
    require(status_of(found.path)->id == found.status.id, "what is found is what its path names");
    if (const std::optional<FileStatus> system_status = status_of(path))
      require(system_status->id == found.status.id, "the system would find the same");
    for (const files::ListedEntry& entry : files::list_folder(allowed_paths, path, {.limit = 10}).entries)
      require(entry.name != "secret" && entry.name != "credentials", "no listing names a secret");
  } catch (const Error&) {
    return;  // A refusal is always safe.
  }
}

}  // namespace wi::fuzz
