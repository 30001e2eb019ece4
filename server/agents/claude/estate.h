#pragma once

#include <memory>

#include "agents/agent.h"

namespace wi::claude {

std::unique_ptr<const Estate> create_estate(const Path& home, const Path& log_folder);

}  // namespace wi::claude
