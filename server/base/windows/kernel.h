#pragma once

#include <windows.h>
#include <winioctl.h>
#include <winternl.h>

#include <optional>
#include <string>

#include "base/fs/file.h"

// MinGW's headers lack it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
NTSTATUS NTAPI NtQueryDirectoryFile(HANDLE, HANDLE, PIO_APC_ROUTINE, void*, IO_STATUS_BLOCK*, void* buffer,
                                    ULONG size, FILE_INFORMATION_CLASS, BOOLEAN only_one,
                                    UNICODE_STRING* mask, BOOLEAN restarts);
}
// NOLINTEND(readability-identifier-naming)

/// Opening files by the kernel's own calls, since only they take a name relative to an open folder.
namespace wi::windows {

HANDLE raw(const FileHandle& handle);
/// Empty, with `errno` set from the last error, for either of the values that mean failure.
FileHandle adopt(HANDLE handle);

/// Each returns whether the call succeeded, and sets `errno` if not.
bool check(BOOL result);
bool check_status(NTSTATUS status);

/// `text` must outlive it.
UNICODE_STRING counted(std::wstring& text);

struct Opening {
  ACCESS_MASK access = 0;  ///< Beside that to its attributes.
  ULONG disposition = FILE_OPEN;
  ULONG options = 0;
  Privacy privacy = Privacy::Default;
};

/// Opens one ordinary name, or "." for the folder itself. Of a link it opens the link.
FileHandle open_name(const FileHandle& folder, const std::string& name, const Opening& opening);
/// A file or a folder, following links. It refuses devices.
FileHandle open_path(const Path& path, ACCESS_MASK access, DWORD disposition = OPEN_EXISTING);

/// A reparse point is a link if it stands for another name. Cloud and compressed files are not links.
FileKind kind_from(ULONG attributes, ULONG reparse_tag);
std::optional<FileKind> kind_of(const FileHandle& file);

}  // namespace wi::windows
