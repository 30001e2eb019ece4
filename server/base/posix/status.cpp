#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/os.h"

namespace wi {
namespace {

std::int64_t nanoseconds(const timespec& time) {
  // Any user can set a file's time to a year that nanoseconds cannot count to.
  constexpr std::int64_t kMaxSeconds = 9'000'000'000;
  return (std::clamp<std::int64_t>(time.tv_sec, -kMaxSeconds, kMaxSeconds) * 1'000'000'000) + time.tv_nsec;
}

FileKind kind_of_mode(mode_t mode) {
  if (S_ISREG(mode)) return FileKind::Regular;
  if (S_ISDIR(mode)) return FileKind::Folder;
  return S_ISLNK(mode) ? FileKind::Link : FileKind::Special;
}

FileStatus status_from(const struct stat& status) {
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec;
  const timespec changed = status.st_ctimespec;
#else
  const timespec modified = status.st_mtim;
  const timespec changed = status.st_ctim;
#endif
  return {.id = {static_cast<std::uint64_t>(status.st_dev), status.st_ino},
          .kind = kind_of_mode(status.st_mode),
          .is_executable = (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0,
          .has_other_names = S_ISREG(status.st_mode) && status.st_nlink > 1,
          .size = static_cast<std::uint64_t>(status.st_size),
          .modified_ns = nanoseconds(modified),
          .changed_ns = nanoseconds(changed)};
}

}  // namespace

std::optional<FileStatus> status_of(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return status_from(status);
}

bool is_private(const Path& file) {
  struct stat status{};
  return ::stat(file.c_str(), &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

std::optional<FileStatus> os::status_in(const Handle& folder, const std::string& name) {
  struct stat status{};
  if (::fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
  return status_from(status);
}

std::optional<os::OpenFileStatus> os::status_of(const Handle& file) {
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) return std::nullopt;
  return OpenFileStatus{status_from(status), static_cast<std::uint32_t>(status.st_mode & ACCESSPERMS)};
}

}  // namespace wi
