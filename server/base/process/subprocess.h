#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/fs/file.h"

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

/// Tells whether the process that started this one has since died, or stopped reading its output.
class CallerWatch {
 public:
  CallerWatch();
  bool is_gone() const;

 private:
  std::int64_t parent_;
};

}  // namespace wi
