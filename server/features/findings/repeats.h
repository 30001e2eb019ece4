#pragma once

#include <optional>
#include <span>
#include <vector>

#include "features/findings/finding.h"

namespace wi::findings {

/// True if the call waits for something or looks in on it, so that making it again and again is its purpose.
bool is_polling(const ToolUse& use);

/// Returns which round of a loop `next` would be, if it ends as the latest call like it did. It is 1 if there
/// is no loop. Returns nothing if no such call has ended among `earlier`.
std::optional<std::int64_t> rounds_of_loop(std::span<const ToolUse> earlier, ToolUse next);

/// Finds loops, in which a call gives the same outcome again and again, and other commands that keep failing.
std::vector<Finding> find_repeats(const Evidence& evidence);

}  // namespace wi::findings
