#pragma once

#include <string>

#include "cli/terminal.h"
#include "features/storage/disk_usage.h"

namespace wi::storage {

/// Returns the tables of disk use by agent and category, of the largest sessions, and of what could be freed.
std::string storage_tables(const StorageReport& storage, const Terminal& terminal);

}  // namespace wi::storage
