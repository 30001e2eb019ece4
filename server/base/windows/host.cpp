// This file implements the calls on time, processes, the console, sockets and the desktop for Windows.
#include <date/tz.h>
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <uv.h>
#include <winsock2.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "base/os.h"
#include "base/process/platform.h"
#include "base/process/sockets.h"
#include "base/process/subprocess.h"
#include "base/text/text.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

// These headers need windows.h first.
#include <objbase.h>
#include <shellapi.h>

namespace wi {
namespace {

Path app_data_folder(const char* variable, const char* default_folder) {
  const Path folder = platform::variable(variable).value_or("");
  return folder.is_absolute() ? folder : platform::home_folder() / default_folder;
}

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

Path os::default_config_home() {
  return app_data_folder("APPDATA", "AppData/Roaming");
}

Path os::default_state_home() {
  return app_data_folder("LOCALAPPDATA", "AppData/Local");
}

std::optional<std::tm> os::local_time(std::time_t time) {
  std::tm local{};
  if (::localtime_s(&local, &time) != 0) return std::nullopt;
  return local;
}

/// Windows has no time zones under their IANA names, so the program ships with them.
void os::locate_time_zones() {
  static std::once_flag once;
  std::call_once(once, [] { date::set_install(platform::executable_path().parent_path() / "tzdata"); });
}

std::size_t os::find_bytes(std::string_view text, std::string_view piece) {
  return text.find(piece);
}

/// Windows cannot replace a process, so this one waits, and leaves Ctrl+C to the program.
void os::execute(char* const* words) {
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
  // Otherwise a file of that name in the project's folder would be run.
  uv_os_setenv("NoDefaultCurrentDirectoryInExePath", "1");
  std::string line;
  for (; *words != nullptr; ++words) line.append(*words) += ' ';
  if (const int status = std::system(line.c_str()); status != -1) std::exit(status);
}

bool os::kill_child(int process) {
  const FileHandle child = windows::adopt(OpenProcess(PROCESS_TERMINATE, FALSE, static_cast<DWORD>(process)));
  return child && windows::check(TerminateProcess(windows::raw(child), 1));
}

/// Windows has no zombies: nothing is left of a process once its handles are closed.
void os::reap_child_later(int /*process*/) {}

bool os::has_caller_left(std::int64_t parent) {
  // The handle is kept from the first call on, since Windows soon gives a dead process's id to another.
  static const FileHandle caller =
      windows::adopt(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(parent)));
  if (caller && WaitForSingleObject(windows::raw(caller), 0) == WAIT_OBJECT_0) return true;

  /// This has the layout of FILE_PIPE_LOCAL_INFORMATION.
  struct {
    ULONG kinds_and_quotas[8];
    ULONG state;
    ULONG end;
  } pipe{};
  constexpr ULONG kConnected = 3;
  IO_STATUS_BLOCK outcome{};
  const NTSTATUS status = NtQueryInformationFile(GetStdHandle(STD_OUTPUT_HANDLE), &outcome, &pipe,
                                                 sizeof pipe, FilePipeLocalInformation);
  return NT_SUCCESS(status) && pipe.state != kConnected;
}

void platform::prepare_process() {
  uv_hrtime();  // This makes libuv initialise itself, which `uv_os_getppid` needs but does not do.
  for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(stream), &mode))
      SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // Without this, a curl.exe that an agent left in the working folder would be run in place of the one on
  // PATH.
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
}

std::optional<std::size_t> platform::terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO console{};
  if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &console)) return std::nullopt;
  return console.srWindow.Right - console.srWindow.Left + 1;
}

void platform::release_free_memory() {
  ::_heapmin();
}

/// The Windows heap has no setting for how it grows.
void platform::prefer_speed_to_memory() {}

/// On Windows, SO_REUSEADDR would take a port that is in use, and let another account take ours.
void make_port_exclusive(std::intptr_t socket) {
  const BOOL yes = TRUE;
  ::setsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
               reinterpret_cast<const char*>(&yes), sizeof yes);
}

std::error_code last_socket_error() {
  const int error = WSAGetLastError();
  if (error == WSAEADDRINUSE) return std::make_error_code(std::errc::address_in_use);
  return {error, std::system_category()};
}

std::vector<std::string> desktop::default_opener() {
  return {};
}

std::span<const std::string_view> desktop::system_executable_extensions() {
  static constexpr auto kExtensions = std::to_array<std::string_view>({
      ".application", ".appref-ms", ".appx", ".appxbundle", ".chm",       ".diagcab",
      ".inf",         ".js",        ".jse",  ".library-ms", ".msc",       ".msix",
      ".msixbundle",  ".msp",       ".pl",   ".py",         ".pyc",       ".pyw",
      ".pyz",         ".rb",        ".rdp",  ".scf",        ".search-ms", ".settingcontent-ms",
      ".vb",          ".ws",        ".wsc",  ".wsh",        ".xll",
  });
  return kExtensions;
}

std::optional<std::string> desktop::open(const Path& path, std::vector<std::string> opener,
                                         std::chrono::milliseconds timeout) {
  const std::wstring native = windows::with_backslashes(path.native());
  if (opener.empty()) return open_by_association(native);
  // cmd.exe runs a batch file, and would read "a&b.txt" as two commands.
  if (is_batch_file(opener.front()))
    return opener.front() + " is a batch file, which cannot be given a name safely";
  opener.push_back(windows::to_utf8(native));
  return Subprocess{std::move(opener)}.run(timeout, Subprocess::IfSlow::LeaveRunning);
}

}  // namespace wi
