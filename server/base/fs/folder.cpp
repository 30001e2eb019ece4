#include "base/fs/folder.h"

#include <algorithm>
#include <mutex>
#include <system_error>

#include "base/limits.h"
#include "base/os.h"
#include "base/process/threads.h"
#include "base/text/text.h"

namespace wi {
namespace {

void walk_folder(const std::optional<Folder>& folder, const std::string& path, std::size_t depth,
                 const TreeVisitor& visitor) {
  const auto entries = folder && depth < limits::kFolderDepth ? folder->entries() : std::nullopt;
  if (!entries) return visitor.on_unreadable(path);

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

std::optional<Folder> Folder::adopt(FileHandle handle) {
  if (!handle) return std::nullopt;
  return Folder(std::move(handle));
}

std::optional<Folder> Folder::open(const Path& path) {
  return adopt(os::open_folder(path, os::FolderUse::PassThrough));
}

std::optional<Folder> Folder::open_without_links(const Path& path) {
  const std::string_view whole = path.native();
  const std::string_view root = root_of(whole);
  std::optional<Folder> folder = open(root);
  for (const std::string_view name : split(whole.substr(root.size()), '/')) {
    if (folder) folder = folder->child(std::string(name));
  }
  return folder;
}

std::optional<Folder> Folder::child(const std::string& name) const {
  return adopt(os::open_folder(handle_, name, os::FolderUse::PassThrough));
}

std::optional<FileStatus> Folder::status_of(const std::string& name) const {
  return os::status_in(handle_, name);
}

std::optional<std::string> Folder::listed_name(const std::string& name) const {
  return os::listed_name(handle_, name);
}

std::optional<std::string> Folder::link_target(const std::string& name) const {
  return os::link_target(handle_, name);
}

std::optional<std::string> Folder::first_bytes(const std::string& name, std::size_t count) const {
  const FileHandle file = os::open_file(handle_, name);
  if (!file) return std::nullopt;
  std::string bytes(count, '\0');
  const std::optional<std::size_t> read = os::read_some(file, 0, bytes);
  if (!read) return std::nullopt;
  bytes.resize(*read);
  return bytes;
}

std::optional<std::vector<FolderEntry>> Folder::entries() const {
  return os::entries_in(handle_);
}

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

DiskUsage measure_tree(const Path& root) {
  std::mutex mutex;
  DiskUsage disk_usage;
  const auto add = [&](const TreeEntry& entry, std::span<const FolderEntry> /*siblings*/) {
    const std::scoped_lock lock(mutex);
    disk_usage += DiskUsage::of(entry.status);
    return true;
  };
  walk_tree(root, {add, [](const std::string& /*path*/) {}});
  return disk_usage;
}

}  // namespace wi
