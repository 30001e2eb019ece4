#include "base/desktop.h"

#include <windows.h>

// These need windows.h first.
#include <objbase.h>
#include <shellapi.h>

#include <array>
#include <stdexcept>

#include "base/text.h"
#include "base/windows/wide.h"

namespace wi::desktop {
namespace {

void open_by_association(const std::wstring& path) {
  // The shell's extensions need COM.
  const bool has_com = SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE));
  SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                            .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                            .lpFile = path.c_str(),
                            .nShow = SW_SHOWNORMAL};
  const DWORD error = ShellExecuteExW(&request) ? ERROR_SUCCESS : GetLastError();
  if (has_com) CoUninitialize();
  if (error == ERROR_NO_ASSOCIATION) throw std::runtime_error("there is none for such files");
  if (error != ERROR_SUCCESS) throw std::runtime_error("Windows gave error " + std::to_string(error));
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

std::optional<int> open(const Path& path, std::vector<std::string> opener, EventLoop& loop,
                        std::chrono::milliseconds patience) {
  const std::wstring native = windows::with_backslashes(path.native());
  if (opener.empty()) {
    open_by_association(native);
    return 0;
  }
  // cmd.exe would run it, and would read "a&b.txt" as two commands.
  if (is_batch_file(opener.front())) throw std::runtime_error("a batch file cannot be given a name safely");
  opener.push_back(windows::to_utf8(native));
  return loop.launch(opener, patience);
}

}  // namespace wi::desktop
