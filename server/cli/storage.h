#pragma once

#include <string>

#include "cli/terminal.h"
#include "housekeeping/storage.h"

namespace wi::cli {

/// By agent and category, then the largest sessions, then what could be freed.
std::string storage_report(const housekeeping::Storage& storage, const Terminal& terminal);

}  // namespace wi::cli
