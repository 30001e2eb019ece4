// This file implements the calls on folders and their entries of base/os.h for Windows.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>

#include "base/fs/dir_entry_handle.h"
#include "base/os.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

namespace wi {
namespace {

// These are the newer forms of the delete and rename requests. As on POSIX, they do not wait for others to
// close the file. Only NTFS has them, so each use falls back on the older form.
constexpr int kFileDispositionInformationEx = 64;
constexpr int kFileRenameInformationEx = 65;

template <typename Request>
bool set_information(const FileHandle& file, int kind, Request request) {
  IO_STATUS_BLOCK outcome{};
  return windows::check_status(NtSetInformationFile(windows::raw(file), &outcome, &request, sizeof request,
                                                    static_cast<FILE_INFORMATION_CLASS>(kind)));
}

FileHandle only_if_folder(FileHandle opened) {
  if (!opened || windows::kind_of(opened) == FileKind::Folder) return opened;
  errno = ENOTDIR;
  return FileHandle();
}

bool delete_opened(const FileHandle& file) {
  constexpr ULONG kDelete = 0x1;
  constexpr ULONG kAsPosix = 0x2;
  constexpr ULONG kEvenIfReadOnly = 0x10;
  return set_information(file, kFileDispositionInformationEx, kDelete | kAsPosix | kEvenIfReadOnly) ||
         (errno == EINVAL && set_information(file, FileDispositionInformation, BOOLEAN{TRUE}));
}

/// This has the layout of FILE_RENAME_INFORMATION, with room for a name.
struct RenameRequest {
  ULONG flags = 0;
  HANDLE folder = nullptr;
  ULONG name_bytes = 0;
  std::array<wchar_t, 256> name{};
};

/// Returns all the entries or, given a `mask`, those that have it as their long or short name.
std::optional<std::vector<FolderEntry>> query_entries(const FileHandle& folder, UNICODE_STRING* mask) {
  constexpr auto kNoMoreFiles = static_cast<NTSTATUS>(0x80000006);
  constexpr auto kNoSuchFile = static_cast<NTSTATUS>(0xC000000F);
  // The folder is opened again, since a handle remembers its mask and its place in the listing.
  const FileHandle listed =
      windows::open_name(folder, ".", {FILE_LIST_DIRECTORY, FILE_OPEN, FILE_DIRECTORY_FILE});
  if (!listed) return std::nullopt;

  std::vector<FolderEntry> entries;
  alignas(FILE_BOTH_DIR_INFORMATION) std::array<std::byte, 1U << 16U> batch;
  while (true) {
    IO_STATUS_BLOCK outcome{};
    const NTSTATUS status =
        NtQueryDirectoryFile(windows::raw(listed), nullptr, nullptr, nullptr, &outcome, batch.data(),
                             batch.size(), FileBothDirectoryInformation, FALSE, mask, FALSE);
    if (status == kNoMoreFiles || status == kNoSuchFile) return entries;
    if (!windows::check_status(status)) return std::nullopt;

    for (const std::byte* next = batch.data(); next != nullptr;) {
      const auto& entry = *reinterpret_cast<const FILE_BOTH_DIR_INFORMATION*>(next);
      std::string name = windows::to_utf8({entry.FileName, entry.FileNameLength / sizeof(wchar_t)});
      // For a reparse point, EaSize holds the tag.
      if (name != "." && name != "..")
        entries.push_back({std::move(name), windows::kind_from(entry.FileAttributes, entry.EaSize)});
      next = entry.NextEntryOffset == 0 ? nullptr : next + entry.NextEntryOffset;
    }
  }
}

}  // namespace

FileHandle os::open_folder(const Path& path, FolderUse /*use*/) {
  return only_if_folder(windows::open_path(path, FILE_TRAVERSE));
}

FileHandle os::open_folder(const FileHandle& folder, const std::string& name, FolderUse /*use*/) {
  return only_if_folder(windows::open_name(folder, name, {FILE_TRAVERSE, FILE_OPEN, FILE_DIRECTORY_FILE}));
}

bool os::make_folder(const FileHandle& folder, const std::string& name, Privacy privacy) {
  return static_cast<bool>(
      windows::open_name(folder, name, {FILE_LIST_DIRECTORY, FILE_CREATE, FILE_DIRECTORY_FILE, privacy}));
}

bool os::rename(const FileHandle& folder, const std::string& name, const FileHandle& new_folder,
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

  const FileHandle file = windows::open_name(folder, name, {.access = DELETE});
  if (!file) return false;
  if (if_taken == IfTaken::Replace) {
    request.flags = kReplace | kAsPosix;
    if (set_information(file, kFileRenameInformationEx, request)) return true;
    if (errno != EINVAL) return false;
    request.flags = kReplace;
  }
  return set_information(file, FileRenameInformation, request);
}

bool os::remove(const FileHandle& folder, const std::string& name) {
  const FileHandle file = windows::open_name(folder, name, {.access = DELETE});
  if (!file) return false;
  if (windows::kind_of(file) != FileKind::Folder) return delete_opened(file);
  errno = EISDIR;
  return false;
}

bool os::remove_empty_folder(const FileHandle& folder, const std::string& name) {
  const FileHandle empty = only_if_folder(windows::open_name(folder, name, {.access = DELETE}));
  return empty && delete_opened(empty);
}

bool os::may_change(const FileHandle& folder) {
  return static_cast<bool>(windows::open_name(folder, ".", {FILE_ADD_FILE, FILE_OPEN, FILE_DIRECTORY_FILE}));
}

/// Only some file systems can sync a folder, and only for users who may write to it. Neither lack is an
/// error.
bool os::sync_folder(const FileHandle& folder) {
  const FileHandle writable =
      windows::open_name(folder, ".", {FILE_ADD_FILE, FILE_OPEN, FILE_DIRECTORY_FILE});
  return !writable || sync_file(writable) || errno == EINVAL || errno == EACCES;
}

/// Windows cannot lock a folder, so the lock is a kernel event named after the folder's id. The event exists
/// for as long as a handle to it is open.
std::optional<FileHandle> try_to_lock(const Path& folder) {
  const std::optional<FileStatus> status = status_of(folder);
  if (!status) return FileHandle();
  const std::string name =
      fmt::format("Global\\workspace-inspector-{:x}-{:x}", status->id.device, status->id.inode);
  const std::wstring wide = windows::to_wide(name);
  SetLastError(ERROR_SUCCESS);
  HANDLE event = CreateEventW(nullptr, TRUE, FALSE, wide.c_str());
  const DWORD error = GetLastError();
  FileHandle held = windows::adopt(event);
  if (error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED) return std::nullopt;
  return held;
}

std::optional<std::vector<FolderEntry>> os::entries_in(const FileHandle& folder) {
  return query_entries(folder, nullptr);
}

std::vector<FolderEntry> entries_of(const Path& path) {
  const FileHandle folder = os::open_folder(path, os::FolderUse::PassThrough);
  return (folder ? os::entries_in(folder) : std::nullopt).value_or(std::vector<FolderEntry>());
}

std::optional<std::string> os::listed_name(const FileHandle& folder, const std::string& name) {
  std::wstring wide = windows::to_wide(name);
  UNICODE_STRING mask = windows::unicode_string_of(wide);
  const auto entries = is_ordinary_name(name) ? query_entries(folder, &mask) : std::nullopt;
  if (!entries || entries->empty()) return std::nullopt;
  // A folder can be made case-sensitive, and then several entries may match.
  for (const FolderEntry& entry : *entries) {
    if (entry.name == name) return name;
  }
  // A short name can lead to a long one that another program would read as a different file.
  if (!is_ordinary_name(entries->front().name)) return std::nullopt;
  return entries->front().name;
}

}  // namespace wi
