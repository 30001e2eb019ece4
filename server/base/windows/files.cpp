// This file implements the calls on files of base/os.h for Windows.
#include <algorithm>
#include <cerrno>

#include "base/os.h"
#include "base/windows/kernel.h"

namespace wi {
namespace {

/// A file's times are in ticks since 1601.
constexpr std::int64_t kNanosecondsInTick = 100;
constexpr std::int64_t kTicksBefore1970 = 116'444'736'000'000'000;

/// Windows has no file modes, so a backup made on Windows records this one for every file.
constexpr std::uint32_t kAssumedPermissions = 0600;

std::int64_t nanoseconds(LARGE_INTEGER ticks) {
  // Any user can set a file's time to a year that would overflow a count of nanoseconds.
  constexpr std::int64_t kMaxTicks = INT64_MAX / kNanosecondsInTick;
  const std::int64_t clamped =
      std::clamp<std::int64_t>(ticks.QuadPart, kTicksBefore1970 - kMaxTicks, kTicksBefore1970 + kMaxTicks);
  return (clamped - kTicksBefore1970) * kNanosecondsInTick;
}

std::uint64_t join_halves(DWORD high, DWORD low) {
  return (std::uint64_t{high} << 32U) | low;
}

DWORD capped_for_one_call(std::size_t bytes) {
  return static_cast<DWORD>(std::min<std::size_t>(bytes, 1U << 30U));
}

std::optional<FileStatus> status_if_opened(const FileHandle& file) {
  const std::optional<os::OpenFileStatus> opened = file ? os::status_of(file) : std::nullopt;
  return opened ? std::optional(opened->status) : std::nullopt;
}

/// A cloud or compressed file gives its content only when its reparse point is followed. It may have been
/// turned into a link meanwhile, so this checks that the same file was opened.
FileHandle reopen_for_content(const FileHandle& file, const FileId& id) {
  constexpr DWORD kShared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  FileHandle content = windows::adopt(ReOpenFile(windows::raw(file), GENERIC_READ, kShared, 0));
  if (!content || status_if_opened(content).value_or(FileStatus{}).id == id) return content;
  errno = EBUSY;
  return FileHandle();
}

}  // namespace

std::optional<os::OpenFileStatus> os::status_of(const FileHandle& file) {
  const std::optional<FileKind> kind = windows::kind_of(file);
  if (kind == FileKind::Special) return OpenFileStatus{};
  BY_HANDLE_FILE_INFORMATION info{};
  FILE_BASIC_INFO times{};
  if (!kind || !windows::check(GetFileInformationByHandle(windows::raw(file), &info)) ||
      !windows::check(
          GetFileInformationByHandleEx(windows::raw(file), FileBasicInfo, &times, sizeof times))) {
    return std::nullopt;
  }
  return OpenFileStatus{
      {.id = {info.dwVolumeSerialNumber, join_halves(info.nFileIndexHigh, info.nFileIndexLow)},
       .kind = *kind,
       .has_other_names = kind == FileKind::Regular && info.nNumberOfLinks > 1,
       .size = join_halves(info.nFileSizeHigh, info.nFileSizeLow),
       .modified_ns = nanoseconds(times.LastWriteTime),
       .changed_ns = nanoseconds(times.ChangeTime)},
      kAssumedPermissions};
}

std::optional<FileStatus> status_of(const std::string& path) {
  return status_if_opened(windows::open_path(path, 0));
}

std::optional<FileStatus> os::status_in(const FileHandle& folder, const std::string& name) {
  return status_if_opened(windows::open_name(folder, name, {}));
}

FileHandle os::open_file(const Path& path) {
  return windows::open_path(path, GENERIC_READ);
}

FileHandle os::open_file(const FileHandle& folder, const std::string& name) {
  FileHandle file = windows::open_name(folder, name, {.access = FILE_GENERIC_READ});
  const std::optional<FileStatus> status = status_if_opened(file);
  if (!status) return FileHandle();
  if (status->kind == FileKind::Link) {
    errno = ELOOP;
    return FileHandle();
  }
  FILE_BASIC_INFO basics{};
  GetFileInformationByHandleEx(windows::raw(file), FileBasicInfo, &basics, sizeof basics);
  if ((basics.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return file;
  return reopen_for_content(file, status->id);
}

FileHandle os::open_for_appending(const Path& path) {
  return windows::open_path(path, FILE_APPEND_DATA, OPEN_ALWAYS);
}

FileHandle os::create_file(const FileHandle& folder, const std::string& name, Privacy privacy) {
  return windows::open_name(folder, name,
                            {FILE_GENERIC_WRITE | WRITE_DAC, FILE_CREATE, FILE_NON_DIRECTORY_FILE, privacy});
}

std::optional<std::size_t> os::read_some(const FileHandle& file, std::uint64_t offset,
                                         std::span<char> buffer) {
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  DWORD count = 0;
  const BOOL has_read =
      ReadFile(windows::raw(file), buffer.data(), capped_for_one_call(buffer.size()), &count, &position);
  if (!windows::check(has_read || GetLastError() == ERROR_HANDLE_EOF)) return std::nullopt;
  return count;
}

std::optional<std::size_t> os::write_some(const FileHandle& file, std::string_view bytes) {
  DWORD count = 0;
  if (!windows::check(
          WriteFile(windows::raw(file), bytes.data(), capped_for_one_call(bytes.size()), &count, nullptr)))
    return std::nullopt;
  return count;
}

bool os::sync_file(const FileHandle& file) {
  return windows::check(FlushFileBuffers(windows::raw(file)));
}

bool os::lock_file(const FileHandle& file) {
  OVERLAPPED start{};
  const BOOL is_locked = LockFileEx(windows::raw(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY,
                                    0, MAXDWORD, MAXDWORD, &start);
  if (is_locked != FALSE || GetLastError() != ERROR_LOCK_VIOLATION) return windows::check(is_locked);
  errno = EWOULDBLOCK;
  return false;
}

void os::set_attributes(const FileHandle& file, std::uint32_t /*permissions*/, std::int64_t modified_ns) {
  FILE_BASIC_INFO times{};  // A field that is 0 is left unchanged.
  times.LastWriteTime.QuadPart = kTicksBefore1970 + (modified_ns / kNanosecondsInTick);
  SetFileInformationByHandle(windows::raw(file), FileBasicInfo, &times, sizeof times);
}

}  // namespace wi
