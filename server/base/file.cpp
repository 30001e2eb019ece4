#include "base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <system_error>

#include "base/stable_hash.h"

namespace wi {
namespace {

std::int64_t nanoseconds(const timespec& time) {
  // Any user can set a file's time to a year that nanoseconds cannot count to.
  constexpr std::int64_t kMaxSeconds = 9'000'000'000;
  return (std::clamp<std::int64_t>(time.tv_sec, -kMaxSeconds, kMaxSeconds) * 1'000'000'000) + time.tv_nsec;
}

FileKind kind_of(mode_t mode) {
  if (S_ISREG(mode)) return FileKind::Regular;
  if (S_ISDIR(mode)) return FileKind::Folder;
  return S_ISLNK(mode) ? FileKind::Link : FileKind::Special;
}

bool was_just_changed(const FileStatus& status) {
  constexpr std::chrono::milliseconds kClockTick(20);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::abs(now - std::chrono::nanoseconds(status.changed_ns)) < kClockTick;
}

}  // namespace

void throw_system_error(const std::string& subject) {
  throw std::system_error(errno, std::generic_category(), subject);
}

Handle::~Handle() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

FileStatus FileStatus::from(const struct stat& status) {
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec;
  const timespec changed = status.st_ctimespec;
#else
  const timespec modified = status.st_mtim;
  const timespec changed = status.st_ctim;
#endif
  return {.id = {static_cast<std::uint64_t>(status.st_dev), status.st_ino},
          .kind = kind_of(status.st_mode),
          .is_executable = (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0,
          .has_other_names = S_ISREG(status.st_mode) && status.st_nlink > 1,
          .size = static_cast<std::uint64_t>(status.st_size),
          .modified_ns = nanoseconds(modified),
          .changed_ns = nanoseconds(changed)};
}

std::int64_t FileStatus::digest() const {
  const std::array fields{id.inode, size, static_cast<std::uint64_t>(modified_ns),
                          static_cast<std::uint64_t>(changed_ns)};
  return static_cast<std::int64_t>(
      stable_hash({reinterpret_cast<const char*>(fields.data()), sizeof fields}));
}

std::optional<FileStatus> status_of(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStatus::from(status);
}

ChangeProbe::ChangeProbe(std::string path)
    : path_(std::move(path)),
      status_(status_of(path_)),
      is_settled_(!status_ || !was_just_changed(*status_)) {}

InputFile::InputFile(const Path& path)
    : InputFile(Handle(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)), path) {}

InputFile::InputFile(Handle handle, const Path& path) : handle_(std::move(handle)) {
  struct stat status{};
  if (!handle_ || ::fstat(handle_.get(), &status) != 0) throw_system_error(path);
  status_ = FileStatus::from(status);
  permissions_ = status.st_mode & ACCESSPERMS;
  if (status_.kind != FileKind::Regular) {
    errno = status_.kind == FileKind::Folder ? EISDIR : ENOTSUP;
    throw_system_error(path.string() + ", which is not a regular file");
  }
}

std::size_t InputFile::read_at(std::uint64_t offset, std::span<char> buffer) const {
  const std::size_t wanted = std::min(buffer.size(), status_.size - std::min(offset, status_.size));
  if (!handle_) return content_.copy(buffer.data(), wanted, std::min(offset, content_.size()));
  std::size_t filled = 0;
  while (filled < wanted) {
    const ssize_t count =
        ::pread(handle_.get(), buffer.data() + filled, wanted - filled, static_cast<off_t>(offset + filled));
    if (count == 0) break;
    if (count > 0) {
      filled += static_cast<std::size_t>(count);
    } else if (errno != EINTR) {
      throw_system_error("reading failed");
    }
  }
  return filled;
}

std::string InputFile::read_at(std::uint64_t offset, std::size_t max_bytes) const {
  std::string bytes(std::min(max_bytes, status_.size), '\0');
  bytes.resize(read_at(offset, bytes));
  return bytes;
}

void InputFile::stream(std::uint64_t count, const std::function<void(std::string_view)>& take) const {
  constexpr std::uint64_t kPieceBytes = 1 << 18;
  std::string piece;
  for (std::uint64_t offset = 0; offset < count; offset += piece.size()) {
    piece.resize(std::min(kPieceBytes, count - offset));
    if (read_at(offset, piece) < piece.size())
      throw std::system_error(std::make_error_code(std::errc::io_error), "a file shrank while it was read");
    take(piece);
  }
}

void create_private_folder(const Path& path) {
  std::error_code ignored;  // mkdir reports the same cause, with a shorter message
  std::filesystem::create_directories(path.parent_path(), ignored);
  if (::mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) throw_system_error(path);
}

void create_private_file(const Path& path, std::string_view content) {
  std::string draft = path.string() + ".XXXXXX";
  const Handle file(::mkstemp(draft.data()));
  if (!file) throw_system_error(path);

  // link() never replaces, so of several processes that race here all end up reading the winner's file.
  const bool is_written =
      ::write(file.get(), content.data(), content.size()) == static_cast<ssize_t>(content.size());
  const bool exists = is_written && (::link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST);
  const int cause = errno;
  ::unlink(draft.c_str());
  if (!exists) throw std::system_error(cause, std::generic_category(), path);
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "workspace-inspector-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw_system_error(name);
  path_ = std::filesystem::canonical(name);
}

void TemporaryFolder::remove() const {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace wi
