#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/agent.h"
#include "history/history.h"

namespace wi {

/// Returns the start of a shell line that runs the rest in `folder`. Returns nothing if it would hold a
/// character that steers a terminal.
std::optional<std::string> cd_prefix(const std::string& folder);

/// The agent's own command that goes on with a session.
struct ResumeCommand {
  std::vector<std::string> words;  ///< There are none if the session cannot be resumed.
  std::string folder;              ///< It is empty if the log does not say where the session began.

  /// An id comes from a log, so one that a program could take for an option gives no command.
  ResumeCommand(const Agent& agent, const std::string& id, std::string starting_folder);
  /// A subagent has no command of its own.
  explicit ResumeCommand(const Session& session);

  /// Returns a line for a POSIX shell. Returns nothing if it would hold a character that steers a terminal.
  std::optional<std::string> line() const;
};

}  // namespace wi
