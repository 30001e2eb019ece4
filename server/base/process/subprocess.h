#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/fs/file.h"
#include "base/fs/path.h"

namespace wi {

/// A program to run, without a shell and in a process session of its own. It inherits none of this process's
/// pipes.
struct Subprocess {
  enum class IfSlow : std::uint8_t { Kill, LeaveRunning };

  /// These are the program and its arguments.
  std::vector<std::string> words;
  Path folder;                           ///< If it is empty, the child gets this process's working folder.
  std::vector<std::string> environment;  ///< Each "NAME=value" is added to this process's environment.
  std::string input;

  /// Returns nothing on success, and otherwise the reason with the end of the program's stderr. A program
  /// that is left running counts as a success.
  std::optional<std::string> run(std::chrono::milliseconds timeout, IfSlow if_slow) const;

 private:
  std::optional<std::string> run_with_temporary_files(std::chrono::milliseconds timeout,
                                                      IfSlow if_slow) const;
};

/// Runs a program from the PATH in this process's place, with its terminal, in `folder` unless that is empty.
/// It returns only if that fails. On Windows the words must need no quoting.
std::error_code replace_process(std::vector<std::string> words, const Path& folder);

/// Tells whether the process that started this one has since died, or stopped reading its output.
class CallerWatch {
 public:
  CallerWatch();
  bool is_gone() const;

 private:
  std::int64_t parent_;
};

}  // namespace wi

/// These open files in the user's desktop applications.
namespace wi::desktop {

/// Returns the command that opens a path, given as one more argument, in its default application. It is empty
/// on Windows, which has a system call for that.
std::vector<std::string> default_opener();

/// Returns the extensions that only this system's desktop runs on a double click, such as ".js" on Windows.
std::span<const std::string_view> system_executable_extensions();

/// Opens `path` with the command `opener`. Returns the reason if that fails within `timeout`.
std::optional<std::string> open(const Path& path, std::vector<std::string> opener,
                                std::chrono::milliseconds timeout);

}  // namespace wi::desktop
