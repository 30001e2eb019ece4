#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/fs/path.h"
#include "base/text/shell_script.h"
#include "features/breakpoints/call.h"

namespace wi::breakpoints {

/// What a call's arguments run and name. Every path is absolute, and may have links.
struct CallArguments {
  std::string script;  ///< It is empty unless the call runs a shell command.
  /// It is unset if `script` cannot be parsed.
  std::optional<std::vector<ShellCommand>> commands;
  /// These are the paths in the call's fields, and every word of its command, since any may be a path.
  std::set<Path> paths;
  /// These are the paths that fields and redirections give, and the arguments of commands.
  std::set<Path> operands;
  std::set<Path> written_files;
  bool are_unreadable = false;  ///< True if they are not JSON, or have too many words.

  explicit CallArguments(const PendingCall& call);
};

}  // namespace wi::breakpoints
