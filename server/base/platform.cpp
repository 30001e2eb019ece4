#include "base/platform.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <stdexcept>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace wi::platform {
namespace {

#ifdef __APPLE__
constexpr const char* kConfigFolder = "Library/Application Support";
constexpr const char* kStateFolder = "Library/Application Support";
constexpr const char* kOpener = "open";
#else
constexpr const char* kConfigFolder = ".config";
constexpr const char* kStateFolder = ".local/state";
constexpr const char* kOpener = "xdg-open";
#endif

Path xdg_folder(const char* name, const char* usual_place) {
  const std::optional<std::string> value = variable(name);
  // The XDG specification has a relative value ignored.
  return value && Path(*value).is_absolute() ? Path(*value) : home_folder() / usual_place;
}

Path tidy(const Path& path) {
  const Path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || std::string_view(value).find_first_not_of(" \t\r\n") == std::string_view::npos) {
    return std::nullopt;
  }
  return value;
}

Path home_folder() {
  std::array<char, PATH_MAX> home{};
  std::size_t size = home.size();
  if (uv_os_homedir(home.data(), &size) != 0 || size == 0) {
    throw std::runtime_error("there is no home folder: set HOME");
  }
  return tidy(std::filesystem::absolute(home.data()));
}

Path config_home() {
  return xdg_folder("XDG_CONFIG_HOME", kConfigFolder);
}

Path state_home() {
  return xdg_folder("XDG_STATE_HOME", kStateFolder);
}

Path absolute_path(std::string_view typed, const Path& base) {
  if (typed == "~") return home_folder();
  if (typed.starts_with("~/") || typed.starts_with("~\\")) {
    return tidy(home_folder() / Path(typed.substr(2)).relative_path());
  }
  return tidy(std::filesystem::absolute(base / typed));
}

std::vector<std::string> default_opener() {
  return {kOpener};
}

std::optional<std::size_t> terminal_columns() {
  winsize size{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

std::string format_local_time(std::time_t time, const char* format) {
  std::tm local{};
  std::array<char, 64> text{};
  if (::localtime_r(&time, &local) == nullptr) return {};
  return {text.data(), std::strftime(text.data(), text.size(), format, &local)};
}

std::optional<std::int64_t> parse_local_time(const std::string& text) {
  std::tm local{.tm_isdst = -1};
  const char* const rest = ::strptime(text.c_str(), "%Y-%m-%d", &local);
  if (rest == nullptr) return std::nullopt;
  if (*rest != '\0') ::strptime(rest + 1, " %H:%M", &local);
  return std::int64_t{std::mktime(&local)} * 1000;
}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (uv_random(nullptr, nullptr, random.data(), random.size(), 0, nullptr) != 0) {
    throw std::runtime_error("the system gives no random numbers");
  }
  return fmt::format("{:02x}", fmt::join(random, ""));
}

bool is_stderr_a_terminal() {
  return ::isatty(STDERR_FILENO) != 0;
}

bool is_process_alive(std::int64_t id) {
  // Signal 0 only asks. 0 and negative ids would name groups.
  return id > 0 && id <= INT_MAX && uv_kill(static_cast<int>(id), 0) != UV_ESRCH;
}

void release_free_memory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

void prefer_speed_to_memory() {
#ifdef __GLIBC__
  ::mallopt(M_TOP_PAD, 4 << 20);
#endif
}

std::size_t core_count() {
  return uv_available_parallelism();
}

Path own_program() {
  std::array<char, PATH_MAX> path{};
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0)
    throw std::runtime_error("the system does not say where this program is");
  return path.data();
}

int process_id() {
  return uv_os_getpid();
}

}  // namespace wi::platform
