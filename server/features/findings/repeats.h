#pragma once

#include <vector>

#include "features/findings/finding.h"

namespace wi::findings {

/// True if the call waits for something or looks in on it, so that making it again and again is its purpose.
bool is_polling(const ToolUse& use);

/// Finds loops, in which a call gives the same outcome again and again, and other commands that keep failing.
std::vector<Finding> find_repeats(const Evidence& evidence);

}  // namespace wi::findings
