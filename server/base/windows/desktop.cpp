#include "base/desktop.h"

#include <windows.h>

// These need windows.h first.
#include <objbase.h>
#include <shellapi.h>

#include <array>
#include <utility>

#include "base/process.h"
#include "base/text.h"
#include "base/windows/wide.h"

namespace wi::desktop {
namespace {

std::optional<std::string> open_by_association(const std::wstring& path) {
  // The shell's extensions need COM.
  const bool has_com = SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE));
  SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                            .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                            .lpFile = path.c_str(),
                            .nShow = SW_SHOWNORMAL};
  const DWORD error = ShellExecuteExW(&request) ? ERROR_SUCCESS : GetLastError();
  if (has_com) CoUninitialize();
  if (error == ERROR_SUCCESS) return std::nullopt;
  if (error == ERROR_NO_ASSOCIATION) return "Windows has no application for such files";
  return "The default application cannot be run: Windows gave error " + std::to_string(error);
}

bool is_batch_file(std::string_view program) {
  const std::string name = ascii_lowercase(program.substr(0, program.find_last_not_of(". ") + 1));
  return name.ends_with(".bat") || name.ends_with(".cmd");
}

}  // namespace

std::vector<std::string> default_opener() {
  return {};
}

std::span<const std::string_view> own_runnable_endings() {
  static constexpr auto kEndings = std::to_array<std::string_view>({
      ".application", ".appref-ms", ".appx", ".appxbundle", ".chm",       ".diagcab",
      ".inf",         ".js",        ".jse",  ".library-ms", ".msc",       ".msix",
      ".msixbundle",  ".msp",       ".pl",   ".py",         ".pyc",       ".pyw",
      ".pyz",         ".rb",        ".rdp",  ".scf",        ".search-ms", ".settingcontent-ms",
      ".vb",          ".ws",        ".wsc",  ".wsh",        ".xll",
  });
  return kEndings;
}

std::optional<std::string> open(const Path& path, std::vector<std::string> opener,
                                std::chrono::milliseconds patience) {
  const std::wstring native = windows::with_backslashes(path.native());
  if (opener.empty()) return open_by_association(native);
  // cmd.exe would run it, and would read "a&b.txt" as two commands.
  if (is_batch_file(opener.front()))
    return opener.front() + " is a batch file, which cannot be given a name safely";
  opener.push_back(windows::to_utf8(native));
  return Command{std::move(opener)}.run(patience, Command::IfSlow::LeaveRunning);
}

}  // namespace wi::desktop
