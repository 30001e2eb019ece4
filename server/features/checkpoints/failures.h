#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "session/tool_uses.h"

/// Tells the failures that block the work from commands that merely found nothing.
namespace wi::checkpoints {

/// Returns the recent commands whose last run failed, the latest first.
std::vector<const ToolUse*> blocking_failures(std::span<const ToolUse> uses);

/// True if one of `uses` has run `command`, whatever it has piped the output through.
bool has_run(std::span<const ToolUse> uses, std::string_view command);

/// Returns the few lines of a failed command's output that say why.
std::string error_lines_of(std::string_view output);

}  // namespace wi::checkpoints
