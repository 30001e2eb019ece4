#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wi {

/// One program that a shell script would run.
struct ShellCommand {
  /// These are the program and its arguments, without quotes. A variable stays as it is written, and the
  /// output of a substitution is "$()".
  std::vector<std::string> words;
  std::vector<std::string> written_files;  ///< Its output is redirected to these.
  /// These are its other texts: assignments, files that it reads from, and here-documents.
  std::vector<std::string> texts;
  /// These are the folders that `cd` has been given so far, in order.
  std::vector<std::string> folders;
};

/// Returns every command of a POSIX or Bash script, including those in substitutions and those that wrappers
/// such as `sudo`, `xargs` and `bash -c` run. Returns nothing if the script is malformed, or runs text that
/// it does not hold.
std::optional<std::vector<ShellCommand>> commands_in_script(std::string_view script);

/// Returns "git" for "/usr/bin/git" or "Git.exe".
std::string program_name(std::string_view word);

}  // namespace wi
