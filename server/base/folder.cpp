#include "base/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

namespace wi {
namespace {

// O_PATH needs only the right to pass through a folder, as a path does, and not the right to list it.
#ifdef O_PATH
constexpr int kFolderFlags = O_PATH | O_DIRECTORY | O_CLOEXEC;
#else
constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
#endif

std::optional<FileKind> kind_of(const dirent& entry) {
  switch (entry.d_type) {
    case DT_REG: return FileKind::Regular;
    case DT_DIR: return FileKind::Folder;
    case DT_LNK: return FileKind::Link;
    case DT_UNKNOWN: return std::nullopt;
    default: return FileKind::Special;
  }
}

struct CloseStream {
  void operator()(DIR* stream) const { ::closedir(stream); }
};

using Stream = std::unique_ptr<DIR, CloseStream>;

std::optional<FileStatus> status_in(int folder, const std::string& name) {
  struct stat status{};
  if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
  return FileStatus::from(status);
}

std::vector<FolderEntry> read_entries(const Stream& stream) {
  std::vector<FolderEntry> entries;
  while (const dirent* entry = ::readdir(stream.get())) {
    std::string name = entry->d_name;
    if (name == "." || name == "..") continue;
    std::optional<FileKind> kind = kind_of(*entry);
    if (!kind) kind = status_in(::dirfd(stream.get()), name).value_or(FileStatus{}).kind;
    entries.push_back({std::move(name), *kind});
  }
  return entries;
}

}  // namespace

std::optional<Folder> Folder::adopt(int descriptor) {
  if (descriptor < 0) return std::nullopt;
  return Folder(Handle(descriptor));
}

std::optional<Folder> Folder::open(const Path& path) {
  return adopt(::open(path.c_str(), kFolderFlags));
}

std::optional<Folder> Folder::open_without_links(const Path& path) {
  std::optional<Folder> folder = open(path.root_path());
  for (const Path& name : path.relative_path()) {
    if (folder) folder = folder->child(name);
  }
  return folder;
}

std::optional<Folder> Folder::child(const std::string& name) const {
  return adopt(::openat(handle_.get(), name.c_str(), kFolderFlags | O_NOFOLLOW));
}

std::optional<FileStatus> Folder::status_of(const std::string& name) const {
  return status_in(handle_.get(), name);
}

std::optional<std::string> Folder::link_target(const std::string& name) const {
  std::array<char, PATH_MAX> target{};
  const ssize_t length = ::readlinkat(handle_.get(), name.c_str(), target.data(), target.size());
  if (length <= 0 || static_cast<std::size_t>(length) == target.size()) return std::nullopt;
  return std::string(target.data(), static_cast<std::size_t>(length));
}

std::optional<std::string> Folder::first_bytes(const std::string& name, std::size_t count) const {
  const Handle file(::openat(handle_.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (!file) return std::nullopt;
  std::string bytes(count, '\0');
  const ssize_t read = ::pread(file.get(), bytes.data(), count, 0);  // unlike `read`, it fails on a pipe
  if (read < 0) return std::nullopt;
  bytes.resize(static_cast<std::size_t>(read));
  return bytes;
}

std::optional<std::vector<FolderEntry>> Folder::entries() const {
  const int descriptor = ::openat(handle_.get(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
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

}  // namespace wi
