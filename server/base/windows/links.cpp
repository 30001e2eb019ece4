// This file reads symbolic links and junctions, and makes junctions, for base/os.h.
#include <array>
#include <cerrno>
#include <cstddef>

#include "base/os.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

namespace wi {
namespace {

/// This has the layout of REPARSE_DATA_BUFFER for junctions and symbolic links. Offsets and sizes are in
/// bytes.
struct ReparsePoint {
  ULONG tag = 0;
  USHORT size_after_header = 0;
  USHORT reserved = 0;
  USHORT target_offset = 0;
  USHORT target_size = 0;
  USHORT label_offset = 0;
  USHORT label_size = 0;
  /// A symbolic link has 32 bits of flags before its texts.
  std::array<wchar_t, (MAXIMUM_REPARSE_DATA_BUFFER_SIZE / sizeof(wchar_t)) - 8> texts{};
};

constexpr std::size_t kReparseHeaderBytes = offsetof(ReparsePoint, target_offset);

std::optional<std::string> target_in(const ReparsePoint& point) {
  const bool is_symbolic = point.tag == IO_REPARSE_TAG_SYMLINK;
  const std::size_t start = (point.target_offset + (is_symbolic ? sizeof(ULONG) : 0)) / sizeof(wchar_t);
  const std::size_t length = point.target_size / sizeof(wchar_t);
  const bool is_known = is_symbolic || point.tag == IO_REPARSE_TAG_MOUNT_POINT;
  if (is_known && length > 0 && start + length <= point.texts.size())
    return windows::from_extended_path({&point.texts[start], length}).string();
  errno = EINVAL;
  return std::nullopt;
}

}  // namespace

std::optional<std::string> os::link_target(const FileHandle& folder, const std::string& name) {
  const FileHandle link = windows::open_name(folder, name, {});
  ReparsePoint point;
  IO_STATUS_BLOCK outcome{};
  if (!link ||
      !windows::check_status(NtFsControlFile(windows::raw(link), nullptr, nullptr, nullptr, &outcome,
                                             FSCTL_GET_REPARSE_POINT, nullptr, 0, &point, sizeof point))) {
    return std::nullopt;
  }
  return target_in(point);
}

/// Makes a junction, since a symbolic link needs a privilege that most users lack. The target must therefore
/// be a folder on this machine.
bool os::make_link(const FileHandle& folder, const std::string& name, const std::string& target) {
  const std::wstring text = LR"(\??\)" + windows::with_backslashes(target);
  ReparsePoint point{.tag = IO_REPARSE_TAG_MOUNT_POINT};
  if (is_remote(target) || !canonical_folder(target) || text.size() + 2 > point.texts.size()) {
    errno = EPERM;
    return false;
  }
  // The texts are the target and an empty label, each followed by a NUL.
  text.copy(point.texts.data(), text.size());
  point.target_size = static_cast<USHORT>(text.size() * sizeof(wchar_t));
  point.label_offset = static_cast<USHORT>(point.target_size + sizeof(wchar_t));
  const auto size = static_cast<ULONG>(offsetof(ReparsePoint, texts) + point.label_offset + sizeof(wchar_t));
  point.size_after_header = static_cast<USHORT>(size - kReparseHeaderBytes);

  const FileHandle link =
      windows::open_name(folder, name, {FILE_GENERIC_WRITE, FILE_CREATE, FILE_DIRECTORY_FILE});
  if (!link) return false;
  IO_STATUS_BLOCK outcome{};
  const NTSTATUS status = NtFsControlFile(windows::raw(link), nullptr, nullptr, nullptr, &outcome,
                                          FSCTL_SET_REPARSE_POINT, &point, size, nullptr, 0);
  if (!NT_SUCCESS(status)) remove_empty_folder(folder, name);
  return windows::check_status(status);
}

}  // namespace wi
