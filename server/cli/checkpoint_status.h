#pragma once

#include <string>

#include "api/checkpoint_status.h"
#include "cli/terminal.h"

namespace wi::cli {

std::string checkpoint_report(const api::Desk& desk, const api::CheckpointStatus& status,
                              const Terminal& terminal);

}  // namespace wi::cli
