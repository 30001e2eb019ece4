#pragma once

#include <vector>

#include "app/service.h"
#include "features/mcp/caller.h"
#include "features/mcp/protocol.h"

namespace wi::mcp {

/// `service` and `grant` must outlive the tools.
std::vector<Tool> all_tools(Service& service, const Grant& grant);

}  // namespace wi::mcp
