#include <array>
#include <cstddef>

#include "base/os.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

namespace wi {
namespace {

/// All the entries or, given a `mask`, the one that has it as its long or its short name.
std::optional<std::vector<FolderEntry>> query_entries(const Handle& folder, UNICODE_STRING* mask) {
  constexpr auto kNoMoreFiles = static_cast<NTSTATUS>(0x80000006);
  constexpr auto kNoSuchFile = static_cast<NTSTATUS>(0xC000000F);
  // A handle of its own, since a handle keeps its place in the listing and its mask.
  const Handle listed =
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

std::optional<std::vector<FolderEntry>> os::entries_in(const Handle& folder) {
  return query_entries(folder, nullptr);
}

std::vector<FolderEntry> entries_of(const Path& path) {
  const Handle folder = os::open_folder(path, os::FolderUse::PassThrough);
  return (folder ? os::entries_in(folder) : std::nullopt).value_or(std::vector<FolderEntry>());
}

std::optional<std::string> os::listed_name(const Handle& folder, const std::string& name) {
  std::wstring wide = windows::to_wide(name);
  UNICODE_STRING mask = windows::counted(wide);
  const auto entries = is_ordinary_name(name) ? query_entries(folder, &mask) : std::nullopt;
  if (!entries || entries->empty()) return std::nullopt;
  // A folder can be made to tell letter cases apart, and then there may be several.
  for (const FolderEntry& entry : *entries) {
    if (entry.name == name) return name;
  }
  // A short name can lead to a long one that another program would read as a different file.
  if (!is_ordinary_name(entries->front().name)) return std::nullopt;
  return entries->front().name;
}

}  // namespace wi
