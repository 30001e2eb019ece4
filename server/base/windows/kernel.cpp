#include "base/windows/kernel.h"

#include <cerrno>

#include "base/windows/wide.h"

namespace wi {
namespace {

/// As on POSIX, a file that this program has open can still be read, written and deleted by others.
constexpr ULONG kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr ACCESS_MASK kMinimumAccess = FILE_READ_ATTRIBUTES | SYNCHRONIZE;

int errno_for(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_PRIVILEGE_NOT_HELD: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_CALL_NOT_IMPLEMENTED:
    case ERROR_INVALID_FUNCTION:
    case ERROR_INVALID_PARAMETER:
    case ERROR_NOT_SUPPORTED: return EINVAL;
    default: return EIO;
  }
}

}  // namespace

FileHandle::~FileHandle() {
  if (descriptor_ >= 0) CloseHandle(windows::raw(*this));
}

HANDLE windows::raw(const FileHandle& handle) {
  return LongToHandle(handle.get());  // NOLINT(performance-no-int-to-ptr)
}

FileHandle windows::adopt(HANDLE handle) {
  return check(handle != nullptr && handle != INVALID_HANDLE_VALUE) ? FileHandle(HandleToLong(handle))
                                                                    : FileHandle();
}

bool windows::check(BOOL result) {
  if (result == FALSE) errno = errno_for(GetLastError());
  return result != FALSE;
}

bool windows::check_status(NTSTATUS status) {
  if (!NT_SUCCESS(status)) errno = errno_for(RtlNtStatusToDosError(status));
  return NT_SUCCESS(status);
}

UNICODE_STRING windows::unicode_string_of(std::wstring& text) {
  const auto bytes = static_cast<USHORT>(text.size() * sizeof(wchar_t));
  return {bytes, bytes, text.data()};
}

FileHandle windows::open_name(const FileHandle& folder, const std::string& name, const OpenOptions& options) {
  constexpr std::size_t kLongestName = 255;
  std::wstring wide = name == "." ? L"" : to_wide(name);
  if ((name != "." && !is_ordinary_name(name)) || wide.size() > kLongestName) {
    errno = EINVAL;
    return FileHandle();
  }

  UNICODE_STRING object_name = unicode_string_of(wide);
  // OBJ_DONT_REPARSE guards against the open folder itself having been turned into a junction since.
  OBJECT_ATTRIBUTES object{
      .Length = sizeof object,
      .RootDirectory = raw(folder),
      .ObjectName = &object_name,
      .Attributes = OBJ_CASE_INSENSITIVE | OBJ_DONT_REPARSE,
      .SecurityDescriptor = options.privacy == Privacy::OwnerOnly ? owner_only_descriptor() : nullptr};
  HANDLE opened = nullptr;
  IO_STATUS_BLOCK outcome{};
  const NTSTATUS status = NtCreateFile(
      &opened, options.access | kMinimumAccess, &object, &outcome, nullptr, FILE_ATTRIBUTE_NORMAL, kShareAll,
      options.disposition, options.create_options | FILE_OPEN_REPARSE_POINT | FILE_SYNCHRONOUS_IO_NONALERT,
      nullptr, 0);
  return check_status(status) ? adopt(opened) : FileHandle();
}

FileHandle windows::open_path(const Path& path, ACCESS_MASK access, DWORD disposition) {
  SECURITY_ATTRIBUTES if_new{sizeof if_new, disposition == OPEN_EXISTING ? nullptr : owner_only_descriptor(),
                             FALSE};
  // FILE_FLAG_BACKUP_SEMANTICS allows a folder to be opened.
  return adopt(CreateFileW(extended_path(path).c_str(), access | kMinimumAccess, kShareAll, &if_new,
                           disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

FileKind windows::kind_from(ULONG attributes, ULONG reparse_tag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(reparse_tag) != 0)
    return FileKind::Link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::Regular;
}

std::optional<FileKind> windows::kind_of(const FileHandle& file) {
  if (GetFileType(raw(file)) != FILE_TYPE_DISK) return FileKind::Special;
  FILE_ATTRIBUTE_TAG_INFO tag_info{};
  IO_STATUS_BLOCK outcome{};
  if (!check_status(NtQueryInformationFile(raw(file), &outcome, &tag_info, sizeof tag_info,
                                           FileAttributeTagInformation))) {
    return std::nullopt;
  }
  return kind_from(tag_info.FileAttributes, tag_info.ReparseTag);
}

}  // namespace wi
