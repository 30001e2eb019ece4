#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/os.h"
#include "base/spot.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

namespace wi {
namespace {

// The newer forms of two requests. Like POSIX, they do not wait for others to close the file. Only NTFS has
// them, so each falls back on the older form.
constexpr int kDeleteAtOnce = 64;
constexpr int kRenameAtOnce = 65;

template <typename Request>
bool submit(const Handle& file, int kind, Request request) {
  IO_STATUS_BLOCK outcome{};
  return windows::check_status(NtSetInformationFile(windows::raw(file), &outcome, &request, sizeof request,
                                                    static_cast<FILE_INFORMATION_CLASS>(kind)));
}

Handle only_if_folder(Handle opened) {
  if (!opened || windows::kind_of(opened) == FileKind::Folder) return opened;
  errno = ENOTDIR;
  return Handle();
}

bool delete_opened(const Handle& file) {
  constexpr ULONG kDelete = 0x1;
  constexpr ULONG kAsPosix = 0x2;
  constexpr ULONG kEvenIfReadOnly = 0x10;
  return submit(file, kDeleteAtOnce, kDelete | kAsPosix | kEvenIfReadOnly) ||
         (errno == EINVAL && submit(file, FileDispositionInformation, BOOLEAN{TRUE}));
}

/// FILE_RENAME_INFORMATION, with room for a name.
struct RenameRequest {
  ULONG flags = 0;
  HANDLE folder = nullptr;
  ULONG name_bytes = 0;
  std::array<wchar_t, 256> name{};
};

}  // namespace

Handle os::open_folder(const Path& path, FolderUse /*use*/) {
  return only_if_folder(windows::open_path(path, FILE_TRAVERSE));
}

Handle os::open_folder(const Handle& folder, const std::string& name, FolderUse /*use*/) {
  return only_if_folder(windows::open_name(folder, name, {FILE_TRAVERSE, FILE_OPEN, FILE_DIRECTORY_FILE}));
}

bool os::make_folder(const Handle& folder, const std::string& name, Audience audience) {
  return static_cast<bool>(
      windows::open_name(folder, name, {FILE_LIST_DIRECTORY, FILE_CREATE, FILE_DIRECTORY_FILE, audience}));
}

bool os::rename(const Handle& folder, const std::string& name, const Handle& new_folder,
                const std::string& new_name, IfTaken if_taken) {
  constexpr ULONG kReplace = 0x1;
  constexpr ULONG kAsPosix = 0x2;
  const std::wstring wide = windows::to_wide(new_name);
  RenameRequest request{.folder = windows::raw(new_folder),
                        .name_bytes = static_cast<ULONG>(wide.size() * sizeof(wchar_t))};
  if (!is_ordinary_name(new_name) || wide.size() >= request.name.size()) {
    errno = EINVAL;
    return false;
  }
  std::ranges::copy(wide, request.name.begin());

  const Handle file = windows::open_name(folder, name, {.access = DELETE});
  if (!file) return false;
  if (if_taken == IfTaken::Replace) {
    request.flags = kReplace | kAsPosix;
    if (submit(file, kRenameAtOnce, request)) return true;
    if (errno != EINVAL) return false;
    request.flags = kReplace;
  }
  return submit(file, FileRenameInformation, request);
}

bool os::remove(const Handle& folder, const std::string& name) {
  const Handle file = windows::open_name(folder, name, {.access = DELETE});
  if (!file) return false;
  if (windows::kind_of(file) != FileKind::Folder) return delete_opened(file);
  errno = EISDIR;
  return false;
}

bool os::remove_empty_folder(const Handle& folder, const std::string& name) {
  const Handle empty = only_if_folder(windows::open_name(folder, name, {.access = DELETE}));
  return empty && delete_opened(empty);
}

bool os::may_change(const Handle& folder) {
  return static_cast<bool>(windows::open_name(folder, ".", {FILE_ADD_FILE, FILE_OPEN, FILE_DIRECTORY_FILE}));
}

/// Only some file systems can, and only for those who may write to the folder.
bool os::sync_folder(const Handle& folder) {
  const Handle writable = windows::open_name(folder, ".", {FILE_ADD_FILE, FILE_OPEN, FILE_DIRECTORY_FILE});
  return !writable || sync_file(writable) || errno == EINVAL || errno == EACCES;
}

/// A folder cannot be locked here, so the lock is a kernel object named after it, which lasts while it is
/// open.
std::optional<Handle> try_to_lock(const Path& folder) {
  const std::optional<FileStatus> status = status_of(folder);
  if (!status) return Handle();
  const std::string name =
      fmt::format("Global\\workspace-inspector-{:x}-{:x}", status->id.device, status->id.inode);
  const std::wstring wide = windows::to_wide(name);
  SetLastError(ERROR_SUCCESS);
  HANDLE event = CreateEventW(nullptr, TRUE, FALSE, wide.c_str());
  const DWORD error = GetLastError();
  Handle held = windows::adopt(event);
  if (error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED) return std::nullopt;
  return held;
}

}  // namespace wi
