#pragma once

#include <vector>

#include "features/findings/finding.h"

namespace wi::findings {

/// Finds the tool calls and the storms of retries that took most of a long turn.
std::vector<Finding> find_time_waste(const Evidence& evidence);

}  // namespace wi::findings
