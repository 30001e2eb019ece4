#pragma once

#include <windows.h>
#include <winioctl.h>
#include <winternl.h>

#include <optional>
#include <string>

#include "base/fs/file.h"

// MinGW's headers do not declare this function.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
NTSTATUS NTAPI NtQueryDirectoryFile(HANDLE, HANDLE, PIO_APC_ROUTINE, void*, IO_STATUS_BLOCK*, void* buffer,
                                    ULONG size, FILE_INFORMATION_CLASS, BOOLEAN only_one,
                                    UNICODE_STRING* mask, BOOLEAN restarts);
}
// NOLINTEND(readability-identifier-naming)

/// base/windows/ implements base/os.h and base/fs/path.h for Windows. Start with this header, which opens
/// files through the NT kernel's own calls, since only they take a name relative to an open folder. wide.h
/// converts text and paths to UTF-16, and utf8_path.h replaces std::filesystem::path.
namespace wi::windows {

HANDLE raw(const FileHandle& handle);
/// Takes ownership of `handle`. If it is null or INVALID_HANDLE_VALUE, this returns an invalid handle and
/// sets `errno` from the last error.
FileHandle adopt(HANDLE handle);

/// These two return whether a call succeeded, and set `errno` if it did not.
bool check(BOOL result);
bool check_status(NTSTATUS status);

/// `text` must outlive the result.
UNICODE_STRING unicode_string_of(std::wstring& text);

/// Returns the security descriptor that admits only this user and the system. It is never freed.
void* owner_only_descriptor();

struct OpenOptions {
  ACCESS_MASK access = 0;  ///< The right to read the file's attributes is always added.
  ULONG disposition = FILE_OPEN;
  ULONG create_options = 0;
  Privacy privacy = Privacy::Default;
};

/// Opens one ordinary name, or "." for the folder itself. If the name is a link, it opens the link itself.
FileHandle open_name(const FileHandle& folder, const std::string& name, const OpenOptions& options);
/// Opens a file or a folder, following links. It refuses devices.
FileHandle open_path(const Path& path, ACCESS_MASK access, DWORD disposition = OPEN_EXISTING);

/// A reparse point is a link if it stands for another name. Cloud and compressed files are not links.
FileKind kind_from(ULONG attributes, ULONG reparse_tag);
std::optional<FileKind> kind_of(const FileHandle& file);

}  // namespace wi::windows
