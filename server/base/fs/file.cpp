#include "base/fs/file.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <system_error>

#include "base/hash.h"
#include "base/os.h"
#include "base/process/platform.h"

namespace wi {
namespace {

constexpr std::size_t kUniqueNameBytes = 8;

bool was_just_changed(const FileStatus& status) {
  constexpr std::chrono::milliseconds kClockTick(20);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::abs(now - std::chrono::nanoseconds(status.changed_ns)) < kClockTick;
}

void remove_contents(const FileHandle& folder) {
  for (const FolderEntry& entry : os::entries_in(folder).value_or(std::vector<FolderEntry>())) {
    if (const FileHandle child = os::open_folder(folder, entry.name, os::FolderUse::PassThrough)) {
      remove_contents(child);
      os::remove_empty_folder(folder, entry.name);
    } else {
      os::remove(folder, entry.name);
    }
  }
}

}  // namespace

void throw_system_error(const std::string& subject) {
  throw std::system_error(errno, std::generic_category(), subject);
}

std::int64_t FileStatus::digest() const {
  const std::array fields{id.inode, size, static_cast<std::uint64_t>(modified_ns),
                          static_cast<std::uint64_t>(changed_ns)};
  return static_cast<std::int64_t>(
      stable_hash({reinterpret_cast<const char*>(fields.data()), sizeof fields}));
}

FileId id_of(const std::string& path) {
  return status_of(path).value_or(FileStatus{}).id;
}

bool is_folder(const std::string& path) {
  return status_of(path).value_or(FileStatus{}).kind == FileKind::Folder;
}

bool is_ordinary_file(const std::string& path) {
  return status_of(path).value_or(FileStatus{}).kind == FileKind::Regular;
}

bool is_link(const Path& path) {
  std::error_code error;
  return std::filesystem::is_symlink(path, error);
}

bool is_disk_full(const Path& folder) {
  constexpr std::uintmax_t kLeastRoom = 256 * 1024UL;
  std::error_code error;
  return std::filesystem::space(folder, error).available < kLeastRoom && !error;
}

ChangeProbe::ChangeProbe(std::string path) : path_(std::move(path)) {
  const FileStatus status = status_of(path_).value_or(FileStatus{});
  if (!was_just_changed(status)) digest_ = status.digest();
  modified_ns_ = status.modified_ns;
}

InputFile::InputFile(const Path& path) : InputFile(os::open_file(path), path) {}

InputFile::InputFile(FileHandle handle, const Path& path) : handle_(std::move(handle)) {
  const std::optional<os::OpenFileStatus> opened = handle_ ? os::status_of(handle_) : std::nullopt;
  if (!opened) throw_system_error(path);
  status_ = opened->status;
  permissions_ = opened->permissions;
  if (status_.kind != FileKind::Regular) {
    errno = status_.kind == FileKind::Folder ? EISDIR : ENOTSUP;
    throw_system_error(path.string() + ", which is not a regular file");
  }
}

std::size_t InputFile::read_at(std::uint64_t offset, std::span<char> buffer) const {
  const std::size_t wanted =
      std::min<std::uint64_t>(buffer.size(), status_.size - std::min(offset, status_.size));
  if (!handle_) return content_.copy(buffer.data(), wanted, std::min<std::uint64_t>(offset, content_.size()));
  std::size_t filled = 0;
  while (filled < wanted) {
    const std::optional<std::size_t> count =
        os::read_some(handle_, offset + filled, buffer.subspan(filled, wanted - filled));
    if (count == 0U) break;
    if (!count && errno != EINTR) throw_system_error("reading failed");
    filled += count.value_or(0);
  }
  return filled;
}

std::string InputFile::read_at(std::uint64_t offset, std::size_t max_bytes) const {
  std::string bytes(std::min<std::uint64_t>(max_bytes, status_.size), '\0');
  bytes.resize(read_at(offset, bytes));
  return bytes;
}

void InputFile::stream(std::uint64_t count, const std::function<void(std::string_view)>& consume) const {
  constexpr std::uint64_t kPieceBytes = 1 << 18;
  std::string piece;
  for (std::uint64_t offset = 0; offset < count; offset += piece.size()) {
    piece.resize(std::min(kPieceBytes, count - offset));
    if (read_at(offset, piece) < piece.size())
      throw std::system_error(std::make_error_code(std::errc::io_error), "a file shrank while it was read");
    consume(piece);
  }
}

void create_private_folder(const Path& path) {
  std::error_code ignored;  // If this fails, mkdir reports the same cause with a shorter message.
  std::filesystem::create_directories(path.parent_path(), ignored);
  if (!os::make_private_folder(path) && errno != EEXIST) throw_system_error(path);
}

void create_private_file(const Path& path, std::string_view content) {
  const FileHandle folder = os::open_folder(path.parent_path(), os::FolderUse::PassThrough);
  const std::string temporary = path.filename().string() + '.' + platform::random_hex(kUniqueNameBytes);
  FileHandle file = folder ? os::create_file(folder, temporary, Privacy::OwnerOnly) : FileHandle();
  if (!file) throw_system_error(path);

  const bool is_written = os::write_some(std::exchange(file, FileHandle()), content) == content.size();
  // The rename never replaces a file, so processes that race here all end up reading the winner's.
  if (is_written && os::rename(folder, temporary, folder, path.filename(), os::IfTaken::Fail)) return;
  const int cause = errno;
  os::remove(folder, temporary);
  if (!is_written || cause != EEXIST) throw std::system_error(cause, std::generic_category(), path);
}

void set_modified_time(const Path& path, std::int64_t milliseconds) {
  const double seconds = static_cast<double>(milliseconds) / 1000;
  uv_fs_t request;
  uv_fs_utime(nullptr, &request, path.c_str(), seconds, seconds, nullptr);
  uv_fs_req_cleanup(&request);
}

TemporaryFolder::TemporaryFolder()
    : path_(resolved_path(std::filesystem::temp_directory_path()) /
            ("workspace-inspector-" + platform::random_hex(kUniqueNameBytes))) {
  if (!os::make_private_folder(path_)) throw_system_error(path_);
}

void TemporaryFolder::remove() const {
  // std::filesystem::remove_all is not used, since on Windows it empties the target of a junction.
  const FileHandle parent = os::open_folder(path_.parent_path(), os::FolderUse::PassThrough);
  if (const FileHandle folder = os::open_folder(parent, path_.filename(), os::FolderUse::PassThrough))
    remove_contents(folder);
  os::remove_empty_folder(parent, path_.filename());
}

}  // namespace wi
