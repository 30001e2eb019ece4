#include "base/folder.h"

#include "base/os.h"
#include "base/text.h"

namespace wi {

std::optional<Folder> Folder::adopt(Handle handle) {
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
  const Handle file = os::open_file(handle_, name);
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

}  // namespace wi
