#include "base/process/platform.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <optional>
#include <stdexcept>

#include "base/error.h"
#include "base/limits.h"
#include "base/os.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#endif

namespace wi::platform {
namespace {

constexpr std::size_t kLongestPathBytes = 4096;

Path xdg_folder(const char* name, Path (*default_folder)()) {
  const std::optional<std::string> value = variable(name);
  // The XDG specification says to ignore a relative value.
  return value && Path(*value).is_absolute() ? Path(*value) : default_folder();
}

Path normalized(const Path& path) {
  const Path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace

std::optional<std::string> variable(const char* name) {
  std::string value(1, '\0');
  std::size_t size = value.size();
  if (uv_os_getenv(name, value.data(), &size) != UV_ENOBUFS) return std::nullopt;
  value.resize(size);
  if (uv_os_getenv(name, value.data(), &size) != 0) return std::nullopt;
  value.resize(size);
  if (value.find_first_not_of(" \t\r\n") == std::string::npos) return std::nullopt;
  return value;
}

Path home_folder() {
  std::array<char, kLongestPathBytes> home{};
  std::size_t size = home.size();
  if (uv_os_homedir(home.data(), &size) != 0 || size == 0) {
    throw std::runtime_error("there is no home folder: set HOME");
  }
  return normalized(std::filesystem::absolute(Path(home.data())));
}

Path working_folder() {
  std::error_code deleted;
  return std::filesystem::current_path(deleted);
}

Path config_home() {
  return xdg_folder("XDG_CONFIG_HOME", os::default_config_home);
}

Path state_home() {
  return xdg_folder("XDG_STATE_HOME", os::default_state_home);
}

Path absolute_path(std::string_view typed, const Path& base) {
  if (typed == "~") return home_folder();
  if (typed.starts_with("~/") || typed.starts_with("~\\")) {
    return normalized(home_folder() / Path(typed.substr(2)).relative_path());
  }
  return normalized(std::filesystem::absolute(base / typed));
}

bool is_relative_or_home_path(std::string_view typed) {
  const std::string_view first = typed.substr(0, typed.find_first_of("/\\"));
  return first == "." || first == ".." || first == "~";
}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (uv_random(nullptr, nullptr, random.data(), random.size(), 0, nullptr) != 0) {
    throw std::runtime_error("the system gives no random numbers");
  }
  return fmt::format("{:02x}", fmt::join(random, ""));
}

std::string read_standard_input(std::size_t limit) {
  std::string input;
  std::array<char, 4096> piece{};
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), stdin)) {
    input.append(piece.data(), count);
    if (input.size() > limit)
      throw Error(ErrorKind::TooLarge, "bad-input",
                  fmt::format("Standard input is larger than {} MiB.", limit / limits::kMiB));
  }
  return input;
}

std::optional<std::string> read_input_line(std::size_t limit) {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() <= limit) line += static_cast<char>(byte);
  }
  return line;
}

bool is_stderr_a_terminal() {
  return uv_guess_handle(2) == UV_TTY;
}

bool is_process_alive(std::int64_t id) {
  // Signal 0 only tests for the process. An id of 0 or less would name a process group.
  return id > 0 && id <= INT_MAX && uv_kill(static_cast<int>(id), 0) != UV_ESRCH;
}

std::size_t core_count() {
  return uv_available_parallelism();
}

Path executable_path() {
  std::array<char, kLongestPathBytes> path{};
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0)
    throw std::runtime_error("the system does not say where this program is");
  return path.data();
}

int process_id() {
  return uv_os_getpid();
}

}  // namespace wi::platform

namespace wi::address_space {

// glibc reserves 8 MiB for each thread's stack, and 64 MiB for each of up to eight heaps a core.
#ifdef __GLIBC__

namespace {

/// macOS gives this much stack to every thread but the first.
constexpr std::size_t kSmallStackBytes = 512 * limits::kKiB;

std::optional<std::size_t> limit_in_bytes() {
  rlim_t lowest = RLIM_INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) == 0) lowest = std::min(lowest, limit.rlim_cur);
  }
  return lowest == RLIM_INFINITY ? std::nullopt : std::optional<std::size_t>(lowest);
}

}  // namespace

void reduce_reservations() {
  // Each heap keeps the most memory that it ever needed, and only one heap per core can be in use at a time.
  ::mallopt(M_ARENA_MAX, limit_in_bytes() ? 1 : static_cast<int>(platform::core_count()));
  if (!limit_in_bytes()) return;
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kSmallStackBytes);
  ::pthread_setattr_default_np(&attributes);
  ::pthread_attr_destroy(&attributes);
}

std::size_t threads_that_fit(std::size_t wanted) {
  const std::optional<std::size_t> cap = limit_in_bytes();
  return cap ? std::min(wanted, *cap / 4 / kSmallStackBytes) : wanted;
}

#else

void reduce_reservations() {}

std::size_t threads_that_fit(std::size_t wanted) {
  return wanted;
}

#endif

}  // namespace wi::address_space
