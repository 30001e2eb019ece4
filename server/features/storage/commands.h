#pragma once

#include <string>

#include "cli/terminal.h"
#include "features/storage/disk_usage.h"

namespace wi::storage {

/// By agent and category, then the largest sessions, then what could be freed.
std::string storage_report(const StorageReport& storage, const Terminal& terminal);

}  // namespace wi::storage
