// This file implements the calls on time, processes, the terminal, sockets, globs and the desktop for Linux
// and macOS.
#include <fnmatch.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "base/os.h"
#include "base/process/platform.h"
#include "base/process/sockets.h"
#include "base/process/subprocess.h"
#include "base/text/text.h"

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

Path os::default_config_home() {
  return platform::home_folder() / kConfigFolder;
}

Path os::default_state_home() {
  return platform::home_folder() / kStateFolder;
}

std::optional<std::tm> os::local_time(std::time_t time) {
  std::tm local{};
  if (::localtime_r(&time, &local) == nullptr) return std::nullopt;
  return local;
}

/// The date library finds the system's time zones by itself.
void os::locate_time_zones() {}

std::size_t os::find_bytes(std::string_view text, std::string_view piece) {
  const void* const found = ::memmem(text.data(), text.size(), piece.data(), piece.size());
  return found == nullptr ? std::string_view::npos
                          : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

void os::execute(char* const* words) {
  ::execvp(*words, words);
}

bool os::kill_child(int process) {
  return ::kill(-process, SIGKILL) == 0;
}

/// A long-running server would otherwise collect zombie processes.
void os::reap_child_later(int process) {
  std::thread([process] { ::waitpid(process, nullptr, 0); }).detach();
}

/// A shell between the caller and this process can outlive the caller, so the pipe is checked as well.
bool os::has_caller_left(std::int64_t parent) {
  pollfd output{.fd = STDOUT_FILENO};
  return ::getppid() != parent || (::poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0);
}

/// A POSIX process needs no preparation.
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

void make_port_exclusive(std::intptr_t socket) {
  const int yes = 1;
  ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

std::error_code last_socket_error() {
  return {errno, std::generic_category()};
}

bool matches_glob(const std::string& text, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::vector<std::string> desktop::default_opener() {
#ifdef __APPLE__
  return {"open"};
#else
  return {"xdg-open"};
#endif
}

/// On POSIX a file's mode says whether it can be run.
std::span<const std::string_view> desktop::system_executable_extensions() {
  return {};
}

std::optional<std::string> desktop::open(const Path& path, std::vector<std::string> opener,
                                         std::chrono::milliseconds timeout) {
  opener.push_back(path);
  return Subprocess{std::move(opener)}.run(timeout, Subprocess::IfSlow::LeaveRunning);
}

}  // namespace wi
