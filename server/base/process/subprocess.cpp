#include "base/process/subprocess.h"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <span>
#include <system_error>

#include "base/os.h"
#include "base/text/text.h"

namespace wi {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> variables) {
  uv_env_item_t* inherited = nullptr;
  int count = 0;
  uv_os_environ(&inherited, &count);
  for (const uv_env_item_t& item : std::span(inherited, static_cast<std::size_t>(count))) {
    const std::string name = std::string(item.name) + '=';
    if (std::ranges::none_of(variables, [&](const std::string& set) { return set.starts_with(name); }))
      variables.push_back(name + item.value);
  }
  uv_os_free_environ(inherited, count);
  return variables;
}

/// A file for a child's standard stream. libuv accepts only its own descriptors, which on Windows differ from
/// the handles in a `FileHandle`.
class ChildStream {
 public:
  ChildStream(const Path& file, int flags) {
    uv_fs_t request;
    descriptor_ = uv_fs_open(nullptr, &request, file.c_str(), flags, 0600, nullptr);
    uv_fs_req_cleanup(&request);
  }
  ChildStream(const ChildStream&) = delete;
  ChildStream& operator=(const ChildStream&) = delete;
  ~ChildStream() {
    uv_fs_t request;
    if (descriptor_ >= 0) uv_fs_close(nullptr, &request, descriptor_, nullptr);
  }

  uv_stdio_container_t container() const { return {UV_INHERIT_FD, {.fd = descriptor_}}; }

 private:
  uv_file descriptor_;
};

/// Returns the exit status as a shell gives it, a negative libuv error, or nothing if the child is still
/// running after `timeout`.
std::optional<int> spawn_and_wait(uv_process_options_t options, std::chrono::milliseconds timeout,
                                  Subprocess::IfSlow if_slow) {
  std::optional<int> status;
  uv_loop_t loop;
  uv_process_t child{.data = &status};
  uv_timer_t timer;
  if (const int error = uv_loop_init(&loop)) return error;
  options.exit_cb = [](uv_process_t* ended, std::int64_t code, int signal) {
    *static_cast<std::optional<int>*>(ended->data) = signal != 0 ? 128 + signal : static_cast<int>(code);
    uv_stop(ended->loop);
  };
  uv_timer_init(&loop, &timer);
  if (const int error = uv_spawn(&loop, &child, &options)) status = error;
  uv_timer_start(
      &timer, [](uv_timer_t* expired) { uv_stop(expired->loop); },
      static_cast<std::uint64_t>(timeout.count()), 0);
  if (!status) uv_run(&loop, UV_RUN_DEFAULT);

  const std::optional<int> status_before_timeout = status;
  if (!status && if_slow == Subprocess::IfSlow::Kill && os::kill_child(child.pid))
    uv_run(&loop, UV_RUN_DEFAULT);
  uv_walk(&loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  if (!status) os::reap_child_later(child.pid);
  return status_before_timeout;
}

}  // namespace

std::optional<std::string> Subprocess::run(std::chrono::milliseconds timeout, IfSlow if_slow) const {
  if (!folder.empty() && !status_of(folder))
    return fmt::format("{} cannot be run: its folder {} is not there", words.front(), folder.string());
  try {
    return run_with_temporary_files(timeout, if_slow);
  } catch (const std::system_error& error) {
    return fmt::format("{} cannot be run: {}", words.front(), error.what());
  }
}

std::optional<std::string> Subprocess::run_with_temporary_files(std::chrono::milliseconds timeout,
                                                                IfSlow if_slow) const {
  // The streams are files, since a pipe would stay open in any process that the child leaves running.
  const TemporaryFolder temporary;
  const Path stderr_path = temporary.path() / "errors";
  create_private_file(temporary.path() / "input", input);
  const ChildStream child_stdin(temporary.path() / "input", UV_FS_O_RDONLY);
  const ChildStream child_stderr(stderr_path, UV_FS_O_WRONLY | UV_FS_O_CREAT);
  std::array<uv_stdio_container_t, 3> streams{
      {child_stdin.container(), {UV_IGNORE}, child_stderr.container()}};

  std::vector<std::string> arguments = words;
  std::vector<std::string> variables = environment_with(environment);
  std::vector<char*> argument_list = pointers_to(arguments);
  std::vector<char*> variable_list = pointers_to(variables);
  const uv_process_options_t options{.file = argument_list.front(),
                                     .args = argument_list.data(),
                                     .env = variable_list.data(),
                                     .cwd = folder.empty() ? nullptr : folder.c_str(),
                                     .flags = UV_PROCESS_DETACHED,
                                     .stdio_count = streams.size(),
                                     .stdio = streams.data()};
  const std::optional<int> status = spawn_and_wait(options, timeout, if_slow);
  if (status == 0 || (!status && if_slow == IfSlow::LeaveRunning)) return std::nullopt;
  if (!status) return fmt::format("{} did not end within {} s", words.front(), timeout.count() / 1000);
  if (*status < 0) return fmt::format("{} cannot be run: {}", words.front(), uv_strerror(*status));

  constexpr std::size_t kTailBytes = 300;
  const InputFile stderr_file(stderr_path);
  const std::string stderr_tail =
      excerpt(stderr_file.read_at(
                  stderr_file.status().size - std::min<std::uint64_t>(stderr_file.status().size, kTailBytes),
                  kTailBytes),
              kTailBytes);
  return fmt::format("{} ended with status {}{}{}", words.front(), *status, stderr_tail.empty() ? "" : ": ",
                     stderr_tail);
}

std::error_code replace_process(std::vector<std::string> words, const Path& folder) {
  std::fflush(nullptr);
  if (!folder.empty()) {
    if (uv_chdir(folder.c_str()) != 0) return std::make_error_code(std::errc::permission_denied);
    uv_os_setenv("PWD", folder.c_str());
  }
  os::execute(pointers_to(words).data());
  return {errno, std::generic_category()};
}

CallerWatch::CallerWatch() : parent_(uv_os_getppid()) {}

bool CallerWatch::is_gone() const {
  return os::has_caller_left(parent_);
}

}  // namespace wi
