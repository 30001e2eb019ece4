// This file implements the calls on files of base/os.h, and the rules of base/fs/path.h, for Linux and macOS.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <system_error>

#include "base/fs/path.h"
#include "base/os.h"

namespace wi {
namespace {

constexpr int kForReading = O_RDONLY | O_NONBLOCK | O_CLOEXEC;
constexpr mode_t kPrivateFileMode = S_IRUSR | S_IWUSR;

std::optional<std::size_t> count_unless_failed(ssize_t count) {
  return count < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(count));
}

std::int64_t nanoseconds(const timespec& time) {
  // Any user can set a file's time to a year that would overflow a count of nanoseconds.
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

FileHandle::~FileHandle() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

FileHandle os::open_file(const Path& path) {
  return FileHandle(::open(path.c_str(), kForReading));
}

FileHandle os::open_file(const FileHandle& folder, const std::string& name) {
  return FileHandle(::openat(folder.get(), name.c_str(), kForReading | O_NOFOLLOW));
}

FileHandle os::open_for_appending(const Path& path) {
  return FileHandle(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, kPrivateFileMode));
}

FileHandle os::create_file(const FileHandle& folder, const std::string& name, Privacy privacy) {
  return FileHandle(::openat(folder.get(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                             privacy == Privacy::OwnerOnly ? kPrivateFileMode : DEFFILEMODE));
}

std::optional<std::size_t> os::read_some(const FileHandle& file, std::uint64_t offset,
                                         std::span<char> buffer) {
  return count_unless_failed(::pread(file.get(), buffer.data(), buffer.size(), static_cast<off_t>(offset)));
}

std::optional<std::size_t> os::write_some(const FileHandle& file, std::string_view bytes) {
  return count_unless_failed(::write(file.get(), bytes.data(), bytes.size()));
}

bool os::sync_file(const FileHandle& file) {
  return ::fsync(file.get()) == 0;
}

bool os::lock_file(const FileHandle& file) {
  return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0;
}

void os::set_attributes(const FileHandle& file, std::uint32_t permissions, std::int64_t modified_ns) {
  const std::chrono::nanoseconds modified(modified_ns);
  const auto seconds = std::chrono::floor<std::chrono::seconds>(modified);
  const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {seconds.count(), (modified - seconds).count()}}};
  ::fchmod(file.get(), static_cast<mode_t>(permissions & ACCESSPERMS));
  ::futimens(file.get(), times.data());
}

void os::copy_permissions(const FileHandle& from, const FileHandle& to) {
  if (const auto original = status_of(from)) ::fchmod(to.get(), static_cast<mode_t>(original->permissions));
}

std::optional<FileStatus> status_of(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return status_from(status);
}

bool is_private(const Path& file) {
  struct stat status{};
  return ::stat(file.c_str(), &status) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

std::optional<FileStatus> os::status_in(const FileHandle& folder, const std::string& name) {
  struct stat status{};
  if (::fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
  return status_from(status);
}

std::optional<os::OpenFileStatus> os::status_of(const FileHandle& file) {
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) return std::nullopt;
  return OpenFileStatus{status_from(status), static_cast<std::uint32_t>(status.st_mode & ACCESSPERMS)};
}

std::string normalized_spelling(std::string_view path) {
  return std::string(path);
}

std::string_view root_of(std::string_view path) {
  return path.starts_with('/') ? "/" : "";
}

/// On POSIX only mounting contacts another machine, and no spelling of a path can ask for that.
bool is_remote(const Path& /*path*/) {
  return false;
}

bool is_ordinary_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." &&
         name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

bool is_same_name(std::string_view one, std::string_view other) {
  return one == other;
}

bool is_within(const Path& path, const Path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::optional<Path> canonical_folder(const Path& path) {
  if (!path.is_absolute() || path.native().find('\0') != std::string::npos) return std::nullopt;
  std::error_code error;
  Path canonical = std::filesystem::canonical(path, error);
  if (error || !std::filesystem::is_directory(canonical, error)) return std::nullopt;
  return canonical;
}

Path resolved_path(const Path& path) {
  std::error_code unreachable;
  const Path canonical = std::filesystem::weakly_canonical(path, unreachable);
  return unreachable || path.empty() ? path : canonical;
}

}  // namespace wi
