// Wine has no reparse points, so under Wine this file simulates them: the linker sends two kernel calls here.
// A link is then an empty folder whose modification time, early in 2001, is an index into `stored_points`. On
// Windows the wrappers change nothing, and the tests get real links.
#include <cstring>
#include <string>
#include <vector>

#include "base/windows/kernel.h"
#include "base/windows/wide.h"
#include "tree.h"

namespace {

constexpr std::int64_t kTimeOfFirstPoint = 126'230'000'000'000'000;
constexpr std::int64_t kTicksInSecond = 10'000'000;

std::vector<std::string> stored_points;

/// Looks the function up by name, since lld sends the "__real_" names of imported functions back to their
/// wrappers.
template <typename Function>
Function* from_kernel(const char* name) {
  const FARPROC function = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), name);
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(function));
}

bool is_wine() {
  return from_kernel<void()>("wine_get_version") != nullptr;
}

void store_point(HANDLE folder, std::string point) {
  FILE_BASIC_INFO times{};
  times.LastWriteTime.QuadPart = kTimeOfFirstPoint + (std::ssize(stored_points) * kTicksInSecond);
  stored_points.push_back(std::move(point));
  REQUIRE(SetFileInformationByHandle(folder, FileBasicInfo, &times, sizeof times));
}

const std::string* stored_point_of(HANDLE file) {
  FILE_BASIC_INFO times{};
  GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
  const auto index =
      static_cast<std::size_t>((times.LastWriteTime.QuadPart - kTimeOfFirstPoint) / kTicksInSecond);
  return index < stored_points.size() ? &stored_points[index] : nullptr;
}

/// Returns the reparse point that CreateSymbolicLinkW would store, as [MS-FSCC] 2.1.2.4 defines it. The label
/// comes before the target.
std::string symbolic_point(const wi::Path& target) {
  const std::wstring label = wi::windows::with_backslashes(target.native());
  const std::wstring text =
      target.is_absolute() ? wi::windows::extended_path(target).replace(1, 1, L"?") : label;
  const auto bytes = [](const std::wstring& units) { return static_cast<USHORT>(2 * units.size()); };
  const struct {
    ULONG tag;
    USHORT size, reserved, target_offset, target_size, label_offset, label_size;
    ULONG is_relative;
  } head{IO_REPARSE_TAG_SYMLINK,
         static_cast<USHORT>(12 + bytes(label + text)),
         0,
         bytes(label),
         bytes(text),
         0,
         bytes(label),
         target.is_absolute() ? 0U : 1U};
  return std::string(reinterpret_cast<const char*>(&head), sizeof head)
      .append(reinterpret_cast<const char*>((label + text).data()), bytes(label + text));
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

NTSTATUS NTAPI __wrap_NtFsControlFile(HANDLE file, HANDLE event, PIO_APC_ROUTINE routine, void* context,
                                      IO_STATUS_BLOCK* outcome, ULONG code, void* input, ULONG input_size,
                                      void* output, ULONG output_size) {
  if (is_wine() && code == FSCTL_SET_REPARSE_POINT) {
    store_point(file, {static_cast<const char*>(input), input_size});
    return 0;
  }
  if (const std::string* point = code == FSCTL_GET_REPARSE_POINT ? stored_point_of(file) : nullptr) {
    point->copy(static_cast<char*>(output), output_size);
    return 0;
  }
  return from_kernel<decltype(NtFsControlFile)>("NtFsControlFile")(
      file, event, routine, context, outcome, code, input, input_size, output, output_size);
}

NTSTATUS NTAPI __wrap_NtQueryInformationFile(HANDLE file, IO_STATUS_BLOCK* outcome, void* answer, ULONG size,
                                             FILE_INFORMATION_CLASS kind) {
  const NTSTATUS status = from_kernel<decltype(NtQueryInformationFile)>("NtQueryInformationFile")(
      file, outcome, answer, size, kind);
  if (const std::string* point = kind == FileAttributeTagInformation ? stored_point_of(file) : nullptr) {
    auto& tag_info = *static_cast<FILE_ATTRIBUTE_TAG_INFO*>(answer);
    tag_info.FileAttributes |= FILE_ATTRIBUTE_REPARSE_POINT;
    std::memcpy(&tag_info.ReparseTag, point->data(), sizeof tag_info.ReparseTag);
  }
  return status;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

void wi::test::make_symbolic_link(const Path& link, const Path& target) {
  if (is_wine()) {
    create_private_folder(link);
    return store_point(windows::raw(windows::open_path(link, FILE_WRITE_ATTRIBUTES)), symbolic_point(target));
  }
  constexpr DWORD kFlags = SYMBOLIC_LINK_FLAG_DIRECTORY | SYMBOLIC_LINK_FLAG_ALLOW_UNPRIVILEGED_CREATE;
  REQUIRE_MESSAGE(CreateSymbolicLinkW(windows::extended_path(link).c_str(),
                                      windows::with_backslashes(target.native()).c_str(), kFlags),
                  "a symbolic link needs an administrator, or Developer Mode");
}
