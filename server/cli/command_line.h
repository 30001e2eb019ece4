#pragma once

#include <optional>
#include <span>
#include <string>

#include "cli/command.h"

namespace wi {

struct ParsedCommandLine {
  /// It is null if no command was named, or if --help or --version was given.
  const Command* command = nullptr;
  CommandLine line;
  /// After wrong usage, the other fields hold as much as could be parsed.
  std::optional<Error> error;
  std::string help;  ///< This is the text to print when there is no command to run.
  bool was_help_requested = false;
};

/// The result points into `commands`.
ParsedCommandLine parse_command_line(std::span<const Command> commands, int argc, char** argv);

}  // namespace wi
