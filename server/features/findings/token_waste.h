#pragma once

#include <span>
#include <vector>

#include "features/findings/finding.h"

namespace wi::findings {

/// Finds cache breaks, files that were read again unchanged, large results and tools that are never called. A
/// call that is part of one of `loops` is not named again.
std::vector<Finding> find_token_waste(const Evidence& evidence, std::span<const Finding> loops);

}  // namespace wi::findings
