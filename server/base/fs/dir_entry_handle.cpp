#include "base/fs/dir_entry_handle.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/os.h"
#include "base/text/text.h"

namespace wi {

bool is_plain_path(std::string_view path) {
  const std::vector<std::string_view> names = split(path, '/');
  const bool has_empty_name = std::ssize(names) != std::ranges::count(path, '/') + 1;
  return !has_empty_name && std::ranges::all_of(names, is_ordinary_name);
}

bool is_plain_name(std::string_view name) {
  return is_plain_path(name) && name.find_first_of("/\\") == std::string_view::npos;
}

std::optional<DirEntryHandle> DirEntryHandle::find(const Path& root, std::string_view relative) {
  return open_parent(root, relative, /*makes_folders=*/false, Privacy::OwnerOnly);
}

DirEntryHandle DirEntryHandle::make(const Path& root, std::string_view relative, Privacy privacy) {
  if (!status_of(root)) create_private_folder(root);
  if (std::optional<DirEntryHandle> entry = open_parent(root, relative, /*makes_folders=*/true, privacy))
    return std::move(*entry);
  throw_system_error(root / relative);
}

std::optional<DirEntryHandle> DirEntryHandle::open_parent(const Path& root, std::string_view relative,
                                                          bool makes_folders, Privacy privacy) {
  if (!is_plain_path(relative))
    throw std::system_error(std::make_error_code(std::errc::invalid_argument), std::string(relative));

  Path path = root;
  FileHandle folder = os::open_folder(root, os::FolderUse::Change);
  const std::vector<std::string_view> names = split(relative, '/');
  for (std::size_t depth = 0; folder && depth + 1 < names.size(); ++depth) {
    const std::string name(names[depth]);
    path /= name;
    FileHandle child = os::open_folder(folder, name, os::FolderUse::Change);
    if (!child && errno == ENOENT && makes_folders) {
      if (!os::make_folder(folder, name, privacy) && errno != EEXIST) throw_system_error(path);
      os::sync_folder(folder);
      child = os::open_folder(folder, name, os::FolderUse::Change);
    }
    if (!child && (errno == ELOOP || errno == ENOTDIR))
      throw_system_error(path.string() + ", which is a file or a link");
    if (!child && errno == ENOENT) return std::nullopt;
    if (!child) throw_system_error(path);
    folder = std::move(child);
  }
  if (!folder && errno == ENOENT) return std::nullopt;
  if (!folder) throw_system_error(root);
  return DirEntryHandle(std::make_shared<const FileHandle>(std::move(folder)), path / names.back(), privacy);
}

std::optional<FileStatus> DirEntryHandle::status() const {
  const std::optional<FileStatus> status = os::status_in(*folder_, name_);
  if (!status && errno != ENOENT) throw_system_error(path_);
  return status;
}

InputFile DirEntryHandle::open() const {
  return {os::open_file(*folder_, name_), path_};
}

std::string DirEntryHandle::link_target() const {
  if (std::optional<std::string> target = os::link_target(*folder_, name_)) return std::move(*target);
  throw_system_error(path_);
}

void DirEntryHandle::require_writable_folder() const {
  if (!os::may_change(*folder_)) throw_system_error(path_.parent_path());
}

FileHandle DirEntryHandle::create() const {
  FileHandle file = os::create_file(*folder_, name_, privacy_);
  if (!file) throw_system_error(path_.parent_path());
  return file;
}

void DirEntryHandle::make_folder() const {
  if (!os::make_folder(*folder_, name_, privacy_) && errno != EEXIST) throw_system_error(path_);
}

void DirEntryHandle::make_link(const std::string& target) const {
  if (!os::make_link(*folder_, name_, target)) throw_system_error(path_);
}

DirEntryHandle::RenameResult DirEntryHandle::rename_to(const DirEntryHandle& target) const {
  if (os::rename(*folder_, name_, *target.folder_, target.name_, os::IfTaken::Fail))
    return RenameResult::Done;
  if (errno == EEXIST) return RenameResult::NameTaken;
  if (errno == EXDEV) return RenameResult::OtherDevice;
  throw_system_error("moving " + path_.string() + " to " + target.path_.string());
}

void DirEntryHandle::rename_over(const DirEntryHandle& target) const {
  if (!os::rename(*folder_, name_, *target.folder_, target.name_, os::IfTaken::Replace))
    throw_system_error(target.path_);
}

void DirEntryHandle::remove() const {
  if (!os::remove(*folder_, name_) && errno != ENOENT) throw_system_error(path_);
}

void DirEntryHandle::remove_folder_if_empty() const {
  os::remove_empty_folder(*folder_, name_);
}

void DirEntryHandle::sync_folder() const {
  if (!os::sync_folder(*folder_)) throw_system_error(path_.parent_path());
}

}  // namespace wi
