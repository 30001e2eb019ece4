#include "base/tree_walk.h"

#include <algorithm>
#include <mutex>
#include <system_error>

#include "base/limits.h"
#include "base/parallel.h"

namespace wi {
namespace {

void walk_folder(const std::optional<Folder>& folder, const std::string& path, std::size_t depth,
                 const TreeVisitor& visitor) {
  const auto entries = folder && depth < limits::kFolderDepth ? folder->entries() : std::nullopt;
  if (!entries) return visitor.note_closed(path);

  const auto walk_entry = [&](std::size_t index) {
    const auto& [name, kind] = (*entries)[index];
    const auto status = kind == FileKind::Folder ? FileStatus{.kind = kind} : folder->status_of(name);
    if (!status) return;
    const TreeEntry entry{path.empty() ? name : path + '/' + name, *status};
    if (visitor.visit(entry, *entries) && kind == FileKind::Folder)
      walk_folder(folder->child(name), entry.path, depth + 1, visitor);
  };
  if (depth == 0) return for_each_in_parallel(entries->size(), walk_entry);
  for (std::size_t index = 0; index < entries->size(); ++index) walk_entry(index);
}

}  // namespace

void walk_tree(const Path& root, const TreeVisitor& visitor) {
  if (status_of(root)) walk_folder(Folder::open(root), "", 0, visitor);
}

std::vector<TreeEntry> list_tree(const Path& root) {
  std::mutex mutex;
  std::vector<TreeEntry> entries;
  const auto add = [&](const TreeEntry& entry, std::span<const FolderEntry> /*siblings*/) {
    const std::scoped_lock lock(mutex);
    entries.push_back(entry);
    return true;
  };
  const auto refuse = [&](const std::string& path) {
    throw std::system_error(std::make_error_code(std::errc::permission_denied), root / path);
  };
  walk_tree(root, {add, refuse});
  std::ranges::sort(entries, {}, &TreeEntry::path);
  return entries;
}

Amount measure_tree(const Path& root) {
  std::mutex mutex;
  Amount amount;
  const auto add = [&](const TreeEntry& entry, std::span<const FolderEntry> /*siblings*/) {
    const std::scoped_lock lock(mutex);
    amount += Amount::of(entry.status);
    return true;
  };
  walk_tree(root, {add, [](const std::string& /*closed*/) {}});
  return amount;
}

}  // namespace wi
