#include <date/tz.h>
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <uv.h>
#include <windows.h>

#include <cstdio>
#include <mutex>

#include "base/os.h"
#include "base/platform.h"

namespace wi {
namespace {

Path app_data_folder(const char* variable, const char* usual_place) {
  const Path folder = platform::variable(variable).value_or("");
  return folder.is_absolute() ? folder : platform::home_folder() / usual_place;
}

}  // namespace

Path os::usual_config_home() {
  return app_data_folder("APPDATA", "AppData/Roaming");
}

Path os::usual_state_home() {
  return app_data_folder("LOCALAPPDATA", "AppData/Local");
}

std::optional<std::tm> os::local_time(std::time_t time) {
  std::tm local{};
  if (::localtime_s(&local, &time) != 0) return std::nullopt;
  return local;
}

/// Windows has none under their IANA names, so they come with the program.
void os::locate_time_zones() {
  static std::once_flag once;
  std::call_once(once, [] { date::set_install(platform::own_program().parent_path() / "tzdata"); });
}

std::size_t os::find_bytes(std::string_view text, std::string_view piece) {
  return text.find(piece);
}

void platform::prepare_process() {
  uv_hrtime();  // makes libuv set itself up, which `uv_os_getppid` needs and does not do
  for (std::FILE* stream : {stdin, stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(stream), &mode))
      SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // Or a curl.exe that an agent left in the working folder would be run in place of the one on PATH.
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

/// This heap has no such setting.
void platform::prefer_speed_to_memory() {}

}  // namespace wi
