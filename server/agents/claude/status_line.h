#pragma once

#include <string_view>

#include "agents/agent.h"

namespace wi::claude {

/// Throws `bad-input`.
StatusLine read_status_line(std::string_view input);

}  // namespace wi::claude
