// This file implements the calls on folders and their entries of base/os.h for Linux and macOS.
#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <memory>

#include "base/fs/dir_entry_handle.h"
#include "base/os.h"

namespace wi {
namespace {

constexpr int kForListing = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

// O_PATH needs only the right to pass through a folder, and not the right to list it. macOS lacks it.
#ifdef O_PATH
constexpr int kForPassing = kForListing | O_PATH;
#else
constexpr int kForPassing = kForListing;
#endif

int flags_for(os::FolderUse use) {
  return use == os::FolderUse::PassThrough ? kForPassing : kForListing;
}

struct CloseStream {
  void operator()(DIR* stream) const { ::closedir(stream); }
};

using Stream = std::unique_ptr<DIR, CloseStream>;

FileKind kind_of_entry(const dirent& entry, const Stream& stream) {
  switch (entry.d_type) {
    case DT_REG: return FileKind::Regular;
    case DT_DIR: return FileKind::Folder;
    case DT_LNK: return FileKind::Link;
    case DT_UNKNOWN: {
      const FileHandle folder(::fcntl(::dirfd(stream.get()), F_DUPFD_CLOEXEC, 0));
      return os::status_in(folder, entry.d_name).value_or(FileStatus{}).kind;
    }
    default: return FileKind::Special;
  }
}

std::vector<FolderEntry> read_entries(const Stream& stream) {
  std::vector<FolderEntry> entries;
  while (const dirent* entry = ::readdir(stream.get())) {
    std::string name = entry->d_name;
    if (name != "." && name != "..") entries.push_back({std::move(name), kind_of_entry(*entry, stream)});
  }
  return entries;
}

int rename_without_replacing(int from_folder, const char* from, int to_folder, const char* to) {
#ifdef __APPLE__
  const int result = ::renameatx_np(from_folder, from, to_folder, to, RENAME_EXCL);
#else
  const int result = ::renameat2(from_folder, from, to_folder, to, RENAME_NOREPLACE);
#endif
  if (result == 0 || (errno != EINVAL && errno != ENOTSUP)) return result;
  // Network file systems lack the flag that forbids replacing, but making a hard link never replaces either.
  if (::linkat(from_folder, from, to_folder, to, 0) != 0) return -1;
  return ::unlinkat(from_folder, from, 0);
}

}  // namespace

FileHandle os::open_folder(const Path& path, FolderUse use) {
  return FileHandle(::open(path.c_str(), flags_for(use)));
}

FileHandle os::open_folder(const FileHandle& folder, const std::string& name, FolderUse use) {
  return FileHandle(::openat(folder.get(), name.c_str(), flags_for(use) | O_NOFOLLOW));
}

std::optional<std::vector<FolderEntry>> os::entries_in(const FileHandle& folder) {
  const int descriptor = ::openat(folder.get(), ".", kForListing);
  if (descriptor < 0) return std::nullopt;
  const Stream stream(::fdopendir(descriptor));
  if (!stream) {
    ::close(descriptor);
    return std::nullopt;
  }
  return read_entries(stream);
}

std::vector<FolderEntry> entries_of(const Path& path) {
  const Stream stream(::opendir(path.c_str()));
  return stream ? read_entries(stream) : std::vector<FolderEntry>();
}

std::optional<std::string> os::listed_name(const FileHandle& /*folder*/, const std::string& name) {
  return name;
}

std::optional<std::string> os::link_target(const FileHandle& folder, const std::string& name) {
  std::array<char, PATH_MAX> target{};
  const ssize_t length = ::readlinkat(folder.get(), name.c_str(), target.data(), target.size());
  if (length < 0) return std::nullopt;
  if (length > 0 && length < std::ssize(target)) return std::string(target.begin(), target.begin() + length);
  errno = ENAMETOOLONG;
  return std::nullopt;
}

bool os::make_private_folder(const Path& path) {
  return ::mkdir(path.c_str(), S_IRWXU) == 0;
}

bool os::make_folder(const FileHandle& folder, const std::string& name, Privacy privacy) {
  return ::mkdirat(folder.get(), name.c_str(), privacy == Privacy::OwnerOnly ? S_IRWXU : ACCESSPERMS) == 0;
}

bool os::make_link(const FileHandle& folder, const std::string& name, const std::string& target) {
  return ::symlinkat(target.c_str(), folder.get(), name.c_str()) == 0;
}

bool os::rename(const FileHandle& folder, const std::string& name, const FileHandle& new_folder,
                const std::string& new_name, IfTaken if_taken) {
  const auto call = if_taken == IfTaken::Replace ? ::renameat : rename_without_replacing;
  return call(folder.get(), name.c_str(), new_folder.get(), new_name.c_str()) == 0;
}

bool os::remove(const FileHandle& folder, const std::string& name) {
  return ::unlinkat(folder.get(), name.c_str(), 0) == 0;
}

bool os::remove_empty_folder(const FileHandle& folder, const std::string& name) {
  return ::unlinkat(folder.get(), name.c_str(), AT_REMOVEDIR) == 0;
}

bool os::may_change(const FileHandle& folder) {
  return ::faccessat(folder.get(), ".", W_OK, AT_EACCESS) == 0;
}

bool os::sync_folder(const FileHandle& folder) {
  return ::fsync(folder.get()) == 0 || errno == EINVAL;
}

std::optional<FileHandle> try_to_lock(const Path& folder) {
  FileHandle held = os::open_folder(folder, os::FolderUse::Change);
  if (!held && errno != ENOENT && errno != ENOTDIR) throw_system_error(folder);
  if (held && ::flock(held.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return held;
}

}  // namespace wi
