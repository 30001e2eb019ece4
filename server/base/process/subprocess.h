#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/fs/file.h"

namespace wi {

/// A program to run, without a shell and in a session of its own. It holds none of our pipes.
struct Subprocess {
  enum class IfSlow : std::uint8_t { Kill, LeaveRunning };

  std::vector<std::string> words;
  Path folder;                           ///< By default ours.
  std::vector<std::string> environment;  ///< "NAME=value", on top of ours.
  std::string input;

  /// Returns why it failed, with its last words, if it did. One that is left running has not.
  std::optional<std::string> run(std::chrono::milliseconds timeout, IfSlow if_slow) const;

 private:
  std::optional<std::string> run_with_scratch_files(std::chrono::milliseconds timeout, IfSlow if_slow) const;
};

/// Tells whether whoever started this process has since died, or stopped listening to it.
class CallerWatch {
 public:
  CallerWatch();
  bool is_gone() const;

 private:
  std::int64_t parent_;
};

}  // namespace wi
