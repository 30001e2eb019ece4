#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text/line_diff.h"
#include "cli/terminal.h"
#include "features/changes/session_changes.h"

namespace wi::changes {

struct FilePatch {
  /// The names are relative to the working folder. One is unset for a file that is created or deleted.
  std::optional<std::string> old_name;
  std::optional<std::string> new_name;
  std::span<const DiffHunk> hunks;
};

/// Says what is uncertain about a file's diff. `name` is what the file is called there.
std::vector<Warning> warnings_about(const ChangedFile& file, const std::string& name);

/// Returns the patch as `git apply` takes it, with every byte as it is.
std::string patch_for_git(const FilePatch& patch);
/// Returns the patch for a person, with nothing in it that could steer a terminal.
std::string patch_for_terminal(const FilePatch& patch, const Terminal& terminal);

}  // namespace wi::changes
