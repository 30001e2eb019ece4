#include <sys/ioctl.h>
#include <unistd.h>

#include <cstring>

#include "base/os.h"
#include "base/platform.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace wi {
namespace {

#ifdef __APPLE__
constexpr const char* kConfigFolder = "Library/Application Support";
constexpr const char* kStateFolder = "Library/Application Support";
#else
constexpr const char* kConfigFolder = ".config";
constexpr const char* kStateFolder = ".local/state";
#endif

}  // namespace

Path os::usual_config_home() {
  return platform::home_folder() / kConfigFolder;
}

Path os::usual_state_home() {
  return platform::home_folder() / kStateFolder;
}

std::optional<std::tm> os::local_time(std::time_t time) {
  std::tm local{};
  if (::localtime_r(&time, &local) == nullptr) return std::nullopt;
  return local;
}

/// The library finds them by itself.
void os::locate_time_zones() {}

std::size_t os::find_bytes(std::string_view text, std::string_view piece) {
  const void* const found = ::memmem(text.data(), text.size(), piece.data(), piece.size());
  return found == nullptr ? std::string_view::npos
                          : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

/// A process starts here as it should be.
void platform::prepare_process() {}

std::optional<std::size_t> platform::terminal_columns() {
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

void platform::release_free_memory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

void platform::prefer_speed_to_memory() {
#ifdef __GLIBC__
  ::mallopt(M_TOP_PAD, 4 << 20);
#endif
}

}  // namespace wi
